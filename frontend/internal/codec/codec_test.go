package codec_test

import (
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/codec"
)

// fill sets about three quarters of all that a value holds, to some depth.
func fill(v reflect.Value, random *rand.Rand, depth int) {
	if depth == 0 || !v.CanSet() || random.Intn(4) == 0 {
		return
	}
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(v.Elem(), random, depth-1)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, 1+random.Intn(3), 3))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), random, depth-1)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), random, depth)
		}
	case reflect.Map:
		key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		fill(key, random, depth)
		fill(element, random, depth-1)
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(key, element)
	case reflect.String:
		v.SetString([]string{"a.cpp", "b.cpp", "\x00é"}[random.Intn(3)])
	default:
		number, _ := quick.Value(t, random)
		v.Set(number)
	}
}

type sample struct {
	Unit  frontend.Unit
	Bytes []byte
	Wide  [70]int16
}

func randomSample(seed int64) *sample {
	s := &sample{}
	fill(reflect.ValueOf(s).Elem(), rand.New(rand.NewSource(seed)), 8)
	return s
}

func TestAnyFactsComeBackAsTheyWere(t *testing.T) {
	for seed := range int64(200) {
		var decoded sample
		require.NoError(t, codec.Decode(codec.Append(nil, randomSample(seed)), &decoded))
		require.Equal(t, randomSample(seed), &decoded, seed)
	}
}

func TestAppendingToADecodedSliceLeavesItsNeighbour(t *testing.T) {
	original := [][]int{{1}, {2}, {3}}
	var decoded [][]int
	require.NoError(t, codec.Decode(codec.Append(nil, &original), &decoded))
	_ = append(decoded[1], 9)
	assert.Equal(t, original, decoded)
}

func TestDataOfTheWrongLengthIsRefused(t *testing.T) {
	data := codec.Append(nil, randomSample(1))
	require.Greater(t, len(data), 100)
	for length := range 100 {
		assert.Error(t, codec.Decode(data[:length], &sample{}))
	}
	assert.Error(t, codec.Decode(append(data, 0), &sample{}))
}
