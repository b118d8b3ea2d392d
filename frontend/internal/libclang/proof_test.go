package libclang

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// Moving a field here has the same effect as a release of clang that moved it.
func TestTheProofRejectsAWrongLayout(t *testing.T) {
	path, err := toolchain.Finder{}.Libclang(os.Getenv("SYCLCHECK_LIBCLANG"))
	require.NoError(t, err)
	require.NoError(t, Load(path))
	for name, field := range map[string]*bitField{
		"exprValueKind": &exprValueKind, "castKind": &castKind, "ifKind": &ifKind, "ifHasElse": &ifHasElse,
		"ifHasVariable": &ifHasVariable, "ifHasInit": &ifHasInit, "whileHasVariable": &whileHasVariable,
		"switchHasInit": &switchHasInit, "switchHasVariable": &switchHasVariable, "returnHasNRVO": &returnHasNRVO,
		"newIsArray": &newIsArray, "newHasInitializer": &newHasInitializer, "newPlacementCount": &newPlacementCount,
		"deleteIsArray": &deleteIsArray, "defaultRewritten": &defaultRewritten, "constructZeroes": &constructZeroes,
		"traitTakesType": &traitTakesType, "selectionCount": &selectionCount, "selectionResult": &selectionResult,
		"parenListCount": &parenListCount, "functionIsTrivial": &functionIsTrivial, "functionIsIneligible": &functionIsIneligible,
		"functionConstexprKind": &functionConstexprKind, "functionEscalates": &functionEscalates,
		"constructorInitCount": &constructorInitCount, "variableIsNRVO": &variableIsNRVO, "variableIsConstexpr": &variableIsConstexpr,
		"evaluatedIsConstantInit": &evaluatedIsConstantInit, "parameterListCount": &parameterListCount,
		"classIsPolymorphic": &classIsPolymorphic, "classDestroysTrivially": &classDestroysTrivially,
	} {
		// The bits above a node's last field are not initialised, so fields move down if they can.
		right := field.shift
		if field.shift--; right == 0 {
			field.shift = 1
		}
		assert.Error(t, prove(), name)
		field.shift = right
	}
	assert.NoError(t, prove())
}
