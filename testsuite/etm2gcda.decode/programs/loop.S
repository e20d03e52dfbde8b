/* A loop of 3000 trips, with an ISB and an indirect call.  The call goes to
   "rare" on every fourth trip, and otherwise to "common".  */

	.text
	.global	main
main:
	stp	x19, x30, [sp, #-16]!
	mov	x19, #3000
loop:
	isb
	adr	x0, rare
	adr	x1, common
	tst	x19, #3
	csel	x0, x0, x1, eq
call:
	blr	x0
after_call:
	subs	x19, x19, #1
loop_branch:
	b.ne	loop
	ldp	x19, x30, [sp], #16
	mov	w0, #0
	ret

rare:
	ret
common:
	ret
