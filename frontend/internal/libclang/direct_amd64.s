#include "go_asm.h"
#include "textflag.h"

// C calls these routines, on its own stack, so they follow the System V ABI.

// callFrame makes the call that the frame in DI describes.
TEXT callFrame<>(SB), NOSPLIT|NOFRAME, $0-0
	PUSHQ BX
	MOVQ  DI, BX
	PUSHQ callFrame_stack+24(BX)
	PUSHQ callFrame_stack+16(BX)
	PUSHQ callFrame_stack+8(BX)
	PUSHQ callFrame_stack(BX)
	MOVQ  callFrame_registers(BX), DI
	MOVQ  callFrame_registers+8(BX), SI
	MOVQ  callFrame_registers+16(BX), DX
	MOVQ  callFrame_registers+24(BX), CX
	MOVQ  callFrame_function(BX), AX
	CALL  AX
	MOVQ  AX, callFrame_results(BX)
	MOVQ  DX, callFrame_results+8(BX)
	POPQ  CX
	POPQ  CX
	POPQ  CX
	POPQ  CX
	POPQ  BX
	RET

// visitor is visit.take, of direct_other.go. Each of libclang's visitors gets its
// cursor first on the stack, and the visit in DI.
TEXT visitor<>(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ    SP, R8
	MOVL    8(R8), AX
	ANDL    $(const_kindLimit-1), AX
	MOVQ    visit_filter(DI), CX
	MOVBLZX (CX)(AX*1), AX
	TESTL   $const_collect, AX
	JEQ     done
	XORL    $const_collect, AX
	MOVQ    visit_count(DI), CX
	INCQ    visit_count(DI)
	CMPQ    CX, visit_found+8(DI)
	JGE     done
	IMULQ   $Cursor__size, CX
	ADDQ    visit_found(DI), CX
	MOVUPS  8(R8), X0
	MOVUPS  24(R8), X1
	MOVUPS  X0, (CX)
	MOVUPS  X1, 16(CX)

done:
	RET

GLOBL ·callFrameAddress(SB), RODATA, $8
DATA ·callFrameAddress(SB)/8, $callFrame<>(SB)
GLOBL ·visitorAddress(SB), RODATA, $8
DATA ·visitorAddress(SB)/8, $visitor<>(SB)
