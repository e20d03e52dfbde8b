/* Three trips of a loop, in Thumb, for streams that are written out byte by
   byte.  Link it at 0x1000.  */

	.syntax unified
	.thumb
	.global _start
	.thumb_func
_start:	movs r0, #3		@ 0x1000
#ifdef STALE
	nop
#endif
loop:	cmp r0, #2		@ 0x1002
	it eq
	addeq r1, r1, #1	@ 0x1006
	bl leaf			@ 0x1008
	subs r0, #1		@ 0x100c
	bne loop		@ 0x100e
1:	nop
	b 1b
	.thumb_func
leaf:	bx lr			@ 0x1014

	/* Never runs.  */
	.org 0x1000
	.fill 32, 2, 0xbf00
