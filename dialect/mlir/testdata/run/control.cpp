#include "run.h"

TEST(branches) {
  if (a > b) note(1);
  if (a & 1) note(2); else if (b & 1) note(3); else note(4);
  if (long d = a - b; d > 2) return d; else if (long e = d & 3) note(e); else return e - 1;
  if constexpr (sizeof a == 8) note(5); else note(6);
  if (false) note(7);
  if (a < 0) return 1; else return 2;
}

TEST(counted_loops) {
  int n = a % 9, sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = i; j < n + 1; j += 2) sum += i * j;
  for (unsigned i = 0x7ffffffe; i < 0x80000002u; ++i) note(i);
  for (unsigned i = 0xfffffff9; i < 0xfffffffeu; i += 3) if (note(i) < 9) break;
  for (int i = -2; i < n; i++) { if (i == 1) continue; note(i); }
  for (int i = 0; i < 9; i++) note(i += b & 1);
  for (int i = 0; i < n; i++) n--;
  for (int i = 0; i < note(3); i++) sum++;
  for (int i = 0, *p = &i; i < 6; i++) note(++*p);
  for (char c = 120; c < 125; c++) note(c);
  int k = 0;
  for (; k < 3; k++) {}
  return sum + k + n;
}

TEST(other_loops) {
  long n = a & 7;
  while (n > 0) note(n--);
  do note(n); while (++n < (b & 3));
  do { if (++n & 1) continue; note(n); } while (n < 9);
  do { if (n-- == (a & 7)) break; if (n & 1) continue; note(n); } while (n > 0);
  for (;;) if (note(++n) > 10) break;
  while (true) { if (--n & 1) continue; if (n < 4) break; }
  while (long left = n--) { if (left == (b & 3)) continue; note(left); }
  for (int i = 0; long rest = 3 - i; i += rest > 0) note(rest);
  for (int i = 5, j = 0; i > j; i--, j++)
    for (int k = 0; k != 4; k++) {
      if (k == (a & 3)) break;
      if (i + k == (b & 15)) return k;
      note(i * k);
    }
  do {} while (false);
  return n;
}

struct Steps {
  long from, to;
  struct Iterator {
    long at;
    long operator*() const { return at * at; }
    void operator++() { at++; }
    bool operator!=(Iterator end) const { return at < end.at; }
  };
  Iterator begin() const { return {from}; }
  Iterator end() const { return {to}; }
};

TEST(range_loops) {
  long values[] = {a, b, 3};
  for (auto &v : values) v *= 2;
  for (long v : values) note(v);
  for (long v : Steps{a & 3, b & 7}) { if (v == 4) continue; if (v == 25) break; note(v); }
  struct { int key; long value; } pairs[] = {{1, a}, {2, b}};
  for (auto [key, value] : pairs) note(key * value);
  return 0;
}

TEST(switches) {
  switch (a & 7) {
  case 0: note(0);
  case 1: case 2: note(1); break;
  default: note(2);
  case 5: { note(3); if (b & 1) break; note(4); }
  }
  switch (a) { case -1: return 1; case 1L << 40: note(5); }
  switch ((unsigned char)a) { case 255: note(6); break; case 3 ... 130: note(7); }
  switch ((unsigned)a) { case 0xffffffffu: note(8); case 0x7ffffff0u ... 0x80000010u: note(9); }
  switch (int k = b & 3; k) { int unset; case 1: unset = 4; note(unset); case 2: switch (a & 1) { case 1: note(10); break; default: note(11); } note(k); }
  switch (note(b)) {}
  switch (2) { case 1: note(12); case 2: note(13); case 3: note(14); break; case 4: note(15); }
  for (int i = 0; i < 4; i++) {
    switch (i) { case 1: continue; case 2: break; default: note(i); }
    note(-i);
  }
  return 0;
}

TEST(duffs_device) {
  int count = (a & 15) + 1, rounds = (count + 3) / 4, sum = 0;
  switch (count % 4) {
  case 0: do { sum += 1;
  case 3: sum += 10;
  case 2: if (b & 1) { sum += 100;
  case 1: sum += 1000; }
    } while (--rounds > 0);
  }
  return sum;
}

TEST(gotos) {
  int i = 0;
again:
  if (note(i++) < (a & 3)) goto again;
  for (int j = 0; j < 3; j++)
    for (int k = 0; k < 3; k++)
      if (j * 3 + k == (b & 15)) goto out;
  note(20);
out:
  if (a & 4) goto inside;
  while (i < 6) {
    note(21);
  inside:
    note(i++);
  }
  if (b & 2) goto dead;
  if (false) { dead: note(22); }
  goto end;
  note(23);
end:
  return i;
}

TEST(statement_expressions) {
  long sum = 0;
  for (int i = 0; i < 5; i++) sum += (a & 1) && ({ if (i == 1) continue; if (i == (b & 7)) return -sum; i > 2; });
  return sum + ({ long twice = a * 2; twice + 1; });
}

static long fibonacci(long n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static void nothing(long n) { if (n) return (void)note(n); note(24); }
static long defaults(long x, long y = note(25), double z = 2.5) { return x + y * z; }
static long twice(long x) { return 2 * x; }
static long negated(long x) { return -x; }
static long (*const table[])(long) = {twice, negated};

TEST(calls) {
  nothing(a);
  long (*chosen)(long) = a & 1 ? twice : &negated;
  long (*closure)(long) = [](long x) { return x + 1; };
  return fibonacci(a & 7) + defaults(1) + defaults(2, b & 7) + chosen(b) + table[b & 1](a) + (*closure)(a) + (chosen == twice);
}
