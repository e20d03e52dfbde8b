/* A loop of 5000 trips on a Cortex-M33.  SysTick interrupts it, and asks for
   two more interrupts, which are tail-chained.  The exit status is how many
   times that happened.  */

	.syntax	unified
	.thumb
	.text

	.global	main
	.thumb_func
main:
	ldr	r2, =0xe000e010		/* SysTick, every 211 ticks.  */
	movs	r0, #210
	str	r0, [r2, #4]
	movs	r0, #3
	str	r0, [r2, #0xf0]		/* Enable IRQ 0 and 1.  */
	ldr	r1, =5000
	movs	r0, #7
	str	r0, [r2]
loop:
	nop
	subs	r1, #1
loop_branch:
	bne	loop
	str	r1, [r2]
	isb
	ldr	r0, =ticks
	ldr	r0, [r0]
	bx	lr

	.global	SysTick_Handler, IRQ0_Handler, IRQ1_Handler
	.thumb_func
SysTick_Handler:
	ldr	r0, =0xe000e200
	movs	r1, #3
	str	r1, [r0]
	bx	lr

	.thumb_func
IRQ0_Handler:
	bx	lr

	.thumb_func
IRQ1_Handler:
	ldr	r0, =ticks
	ldr	r1, [r0]
	adds	r1, #1
	str	r1, [r0]
	bx	lr

	.bss
	.balign	4
ticks:
	.space	4
