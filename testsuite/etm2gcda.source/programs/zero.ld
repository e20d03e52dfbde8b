/* What lies at address 0 is the first of these that the program has.  */
SECTIONS
{
  .text 0 : { KEEP (*(.vectors)) *(.text.at_zero) *(.text*) }
  .bss 0x20000000 : { *(.bss*) }
}
