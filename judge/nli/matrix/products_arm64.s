#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these three instructions. They take register numbers, the result first.
#define SDOT(d, n, m) WORD $(0x4e809400 | ((m)<<16) | ((n)<<5) | (d))
#define SCVTF(d) WORD $(0x4e21d800 | ((d)<<5) | (d))
#define FMUL(d, m) WORD $(0x6e20dc00 | ((m)<<16) | ((d)<<5) | (d))

#define ZERO_ROW(a, b, c, d) \
	VMOVI $0, a.B16; \
	VMOVI $0, b.B16; \
	VMOVI $0, c.B16; \
	VMOVI $0, d.B16

// Both kernels keep a tile's sums in V0 to V23, four registers for each row.
#define ZERO_TILE \
	ZERO_ROW(V0, V1, V2, V3); \
	ZERO_ROW(V4, V5, V6, V7); \
	ZERO_ROW(V8, V9, V10, V11); \
	ZERO_ROW(V12, V13, V14, V15); \
	ZERO_ROW(V16, V17, V18, V19); \
	ZERO_ROW(V20, V21, V22, V23)

#define DOT_ROW(row) \
	ADD   $(const_Group*row), R5, R8; \
	VLD1R (R8), [V28.S4]; \
	SDOT(4*row, 24, 28); \
	SDOT(4*row+1, 25, 28); \
	SDOT(4*row+2, 26, 28); \
	SDOT(4*row+3, 27, 28)

#define ADD_QUARTER(row, quarter, sum) \
	SCVTF(4*row+quarter); \
	FMUL(4*row+quarter, 24+quarter); \
	FMOVQ (16*quarter)(R5), F29; \
	VFMLA V28.S4, sum.S4, V29.S4; \
	FMOVQ F29, (16*quarter)(R5)

#define ADD_ROW(row, a, b, c, d) \
	ADD   $(inputBlock_scale+4*row), R2, R8; \
	VLD1R (R8), [V28.S4]; \
	ADD_QUARTER(row, 0, a); \
	ADD_QUARTER(row, 1, b); \
	ADD_QUARTER(row, 2, c); \
	ADD_QUARTER(row, 3, d); \
	ADD   R1<<2, R5

TEXT ·addPanelNEON(SB), NOSPLIT, $0-40
	MOVD out+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD in+16(FP), R2
	MOVD groups+24(FP), R3
	MOVD weights+32(FP), R4

group:
	ZERO_TILE
	MOVD R2, R5
	MOVD R4, R6
	MOVD $(const_Group/4), R7

quad:
	VLD1.P 64(R6), [V24.B16, V25.B16, V26.B16, V27.B16]
	DOT_ROW(0)
	DOT_ROW(1)
	DOT_ROW(2)
	DOT_ROW(3)
	DOT_ROW(4)
	DOT_ROW(5)
	ADD  $4, R5
	SUBS $1, R7
	BNE  quad

	VLD1 (R6), [V24.S4, V25.S4, V26.S4, V27.S4]
	MOVD R0, R5
	ADD_ROW(0, V0, V1, V2, V3)
	ADD_ROW(1, V4, V5, V6, V7)
	ADD_ROW(2, V8, V9, V10, V11)
	ADD_ROW(3, V12, V13, V14, V15)
	ADD_ROW(4, V16, V17, V18, V19)
	ADD_ROW(5, V20, V21, V22, V23)
	ADD  $inputBlock__size, R2
	ADD  $(const_stripPanels*weightBlock__size), R4
	SUBS $1, R3
	BNE  group
	RET

#define TILE_ROW(a, b, c, d) \
	VLD1R (R7), [V28.S4]; \
	ADD   R3<<2, R7; \
	VFMLA V28.S4, V24.S4, a.S4; \
	VFMLA V28.S4, V25.S4, b.S4; \
	VFMLA V28.S4, V26.S4, c.S4; \
	VFMLA V28.S4, V27.S4, d.S4

#define TILE_STORE(a, b, c, d) \
	VST1 [a.S4, b.S4, c.S4, d.S4], (R0); \
	ADD  R1<<2, R0

TEXT ·multiplyTileNEON(SB), NOSPLIT, $0-56
	MOVD out+0(FP), R0
	MOVD outStride+8(FP), R1
	MOVD a+16(FP), R2
	MOVD aStride+24(FP), R3
	MOVD b+32(FP), R4
	MOVD bStride+40(FP), R5
	MOVD depth+48(FP), R6
	ZERO_TILE

step:
	VLD1 (R4), [V24.S4, V25.S4, V26.S4, V27.S4]
	MOVD R2, R7
	TILE_ROW(V0, V1, V2, V3)
	TILE_ROW(V4, V5, V6, V7)
	TILE_ROW(V8, V9, V10, V11)
	TILE_ROW(V12, V13, V14, V15)
	TILE_ROW(V16, V17, V18, V19)
	TILE_ROW(V20, V21, V22, V23)
	ADD  $4, R2
	ADD  R5<<2, R4
	SUBS $1, R6
	BNE  step

	TILE_STORE(V0, V1, V2, V3)
	TILE_STORE(V4, V5, V6, V7)
	TILE_STORE(V8, V9, V10, V11)
	TILE_STORE(V12, V13, V14, V15)
	TILE_STORE(V16, V17, V18, V19)
	TILE_STORE(V20, V21, V22, V23)
	RET
