/* A long loop without a call, and only then a loop that calls.  */

	.text
	.global	main
main:
	stp	x19, x30, [sp, #-16]!
	ldr	x19, =1500000
1:	tbz	x19, #0, 2f
	nop
2:	subs	x19, x19, #1
	b.ne	1b
	mov	x19, #100
3:	bl	leaf
	subs	x19, x19, #1
	b.ne	3b
	ldp	x19, x30, [sp], #16
	mov	w0, #0
leaf:	ret
