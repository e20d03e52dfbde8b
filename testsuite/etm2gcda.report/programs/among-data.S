/* Thumb code with data and padding among it, each of which reads as a
   conditional branch or a NOP.  It has 10 instructions and 2 branches.  */

	.syntax unified
	.thumb
	.text

	.global main
	.type main, %function
main:
	push	{r4, lr}
	ldr	r0, 1f
	cmp	r0, #0
	beq	.Ltail
	movs	r0, #0
	pop	{r4, pc}
	nop
	.balign	4
1:	.word	0xd0fed1fe
	.size	main, . - main

	.type rare, %function
rare:
	cbz	r0, .Ltail
	bx	lr
	.size	rare, . - rare

/* No symbol covers this code, but branches lead to it.  */
.Ltail:
	movs	r0, #1
	bx	lr

	.type table, %object
table:
	.inst.n	0xd0fe
	.size	table, . - table

/* Nothing marks these bytes as data, as with merged string constants.  */
	.inst.n	0xd1fe, 0xd2fe
