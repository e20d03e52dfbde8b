/* A loop whose conditions pass a known number of times, under interrupts
   that land inside its IT blocks.  R4 counts from 0 to 999.  */

	.syntax	unified
	.thumb
	.text
	.global	main
	.thumb_func
main:
	push	{r4, lr}
	ldr	r0, =0xe000e010		/* SysTick, every 37 ticks.  */
	movs	r1, #36
	str	r1, [r0, #4]
	movs	r1, #7
	str	r1, [r0]
	movs	r4, #0
loop:
	tst	r4, #3
	ite	eq
one_in_four:
	addeq	r2, #1
three_in_four:
	addne	r3, #1
	cmp	r4, #100
	itt	lt
below_100:
	cmplt	r4, #30			/* This sets the flags for the next.  */
below_30:
	addlt	r2, #1
	adds	r4, #1
	cmp	r4, #1000
loop_branch:
	bne	loop
	movs	r1, #0
	str	r1, [r0]
	movs	r0, #0
	pop	{r4, pc}

	.global	SysTick_Handler
	.thumb_func
SysTick_Handler:
	cmp	r0, r0
	bx	lr
