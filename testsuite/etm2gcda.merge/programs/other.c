extern volatile int sink;

void
other (int n)
{
  if (n % 3 == 0)
    sink *= n; /* thirds */
}
