	.syntax	unified
	.thumb
	.global	_start
	.thumb_func
_start:	movs	r0, #7
application_loop:
	subs	r0, #1
	bne	application_loop
	bx	lr
