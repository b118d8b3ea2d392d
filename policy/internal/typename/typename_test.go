package typename_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/policy/internal/typename"
)

func TestFit(t *testing.T) {
	const name = "Fill<View<float, Left>, 2>::Tag"
	for width, want := range map[int]string{31: name, 30: "Fill<View<...>, 2>::Tag", 22: "Fill<...>::Tag", 4: "Fill..."} {
		assert.Equal(t, want, typename.Fit(name, width))
	}
	assert.Equal(t, "operator<", typename.Elide("operator<", 0))
	assert.Equal(t, "Ptr<...>::operator->", typename.Elide("Ptr<int>::operator->", 0))
}
