@ Thumb code at 0x100 for streams that are written by hand.
	.syntax	unified
	.thumb
	.global	_start
	.thumb_func
_start:	movs	r0, #1		@ 0x100
	ldm.w	r1, {r2-r7}	@ 0x102
	stm.w	r1, {r2-r7}	@ 0x106
	b.n	_start		@ 0x10a
handler:
	nop			@ 0x10c
	bx	lr		@ 0x10e
	.rept	8
	nop			@ 0x110 on; no IT is in reach of what follows
	.endr
jump:	b.n	1f		@ 0x120
	nop			@ 0x122
1:	it	eq		@ 0x124
	beq.n	jump		@ 0x126
	b.n	2f		@ 0x128
2:	blx	r3		@ 0x12a
	b.n	jump		@ 0x12c
