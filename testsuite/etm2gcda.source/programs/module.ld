/* The code of module.sh's module, where the kernel would put it.  */
SECTIONS
{
  .text 0 : { *(.text) }
  .text.unlikely : { *(.text.unlikely) }
  .text.apart : { *(.text.apart) }
  .bss 0x100000 : { *(.bss) *(COMMON) }
}
