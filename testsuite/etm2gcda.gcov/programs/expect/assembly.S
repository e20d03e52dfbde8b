/* Assembly has a line for each instruction, and none for its data.
   build: cortex-m4 gcc */

	.syntax unified
	.thumb
	.global main
	.type main, %function
main:
	movs r0, #3		/* expect-calls: 1 expect-count: 1 */
1:	ldr r1, 3f		/* expect-count: 3 */
	subs r0, #1
	bne 1b			/* expect-branches: 1 2 */
	cbz r0, 2f		/* expect-branches: 0 1 */
	movs r0, #1		/* expect-count: 0 */
2:	bx lr			/* expect-count: 1 */
	.align 2
3:	.word 0xd0fed0fe	/* expect-count: none expect-branches: none */
