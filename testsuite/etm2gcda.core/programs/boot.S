/* A boot loader that calls an application in another image, and then a
   routine of its own that it has copied to RAM.  */

	.syntax	unified
	.thumb
	.word	0x20001000, _start

	.global	_start
	.thumb_func
_start:	ldr	r0, =0x4001
	blx	r0
	adr	r0, routine
	ldr	r1, =0x20000000
	ldm	r0, {r2, r3}
	stm	r1, {r2, r3}
	adds	r1, #1
	blx	r1
	movs	r0, #0x18		/* Semihosting: exit.  */
	ldr	r1, =0x20026
	bkpt	0xab
	b	.

	.balign	4
routine: movs	r0, #5
copied_loop:
	subs	r0, #1
	bne	copied_loop
	bx	lr
