// The rules as logic on 128 cells at once. These are the circuits of kernels/circuits-inl.h.

// Whether any function of three inputs is one instruction. The compiler finds those by itself, by
// folding each gate into the next wherever that leaves three inputs or fewer. So each is spelled as
// gates that no other function shares, and is given three inputs so that it is not folded further.
layout(constant_id = 6) const bool has_ternary_logic = false;

// How many of three cells in a row are alive.
struct Sum {
  uvec4 ones, twos;
};

// The total of two neighbouring rows. The cells in both rows need it, so it is made once.
struct PairSum {
  uvec4 ones;
  uvec4 twos;        // Of the up to three twos in the total, an odd number.
  uvec4 one_or_two;  // One or two of them.
  uvec4 fours;       // Two or three of them.
};

// Where `choice` is set, `if_set`.
uvec4 pick(uvec4 choice, uvec4 if_set, uvec4 if_clear) {
  return choice & if_set | ~choice & if_clear;
}

uvec4 majority(uvec4 a, uvec4 b, uvec4 c) {
  return has_ternary_logic ? (a ^ b) & (a ^ c) ^ a : pick(b ^ c, a, b);
}

Sum sum_of(uvec4 a, uvec4 b, uvec4 c) {
  return Sum(b ^ c ^ a, majority(a, b, c));
}

// A cell's neighbours in its row are the same bit of the words either side, so four words take only
// two shifts. Words 0 and 1 share two of their three cells, and so do words 2 and 3.
Sum row_sum(uvec4 row) {
  return sum_of(uvec4(row.w << 1, row.z, row.y, row.x >> 1), row.xxzz, row.yyww);
}

// `all_set` is the third input of the gates that have only two. The compiler must not know it.
PairSum pair_sum(Sum a, Sum b, uint all_set) {
  uint third = has_ternary_logic ? all_set : ~0u;
  uvec4 carry = a.ones & b.ones & third;
  uvec4 first = carry ^ a.twos;
  uvec4 second = carry ^ b.twos;
  return PairSum((a.ones ^ b.ones) & third,
                 has_ternary_logic ? a.twos ^ b.twos ^ carry : first ^ b.twos, first | second,
                 first & second ^ carry);
}

uvec4 next_in_life(uvec4 centre, PairSum pair, Sum outer) {
  if (has_ternary_logic) {
    uvec4 a = outer.ones ^ pair.ones | outer.ones & centre;
    uvec4 b = centre & ~(pair.twos ^ outer.twos);
    uvec4 c = (outer.twos ^ pair.one_or_two) & (outer.twos | pair.twos);
    return (b ^ a) & (b ^ c);
  }
  uvec4 a = pair.twos ^ outer.twos;
  uvec4 b = pair.ones ^ outer.ones;
  uvec4 c = pair.one_or_two ^ a & outer.twos;
  return c & ~((b | outer.ones) ^ a) & (b | centre);
}

// A rule is two sets of counts, as in Transitions: births in x and survivals in y. It is a constant
// when the driver compiles this, so most of these picks fold away.
uvec4 fate_at_total(uvec2 rule, uvec4 centre, int total) {
  uvec2 lives = 0u - (uvec2(rule.x, rule.y << 1) >> total & 1u);
  return pick(centre, uvec4(lives.y), uvec4(lives.x));
}

uvec4 fate_from_total(uvec2 rule, uvec4 centre, uvec4 ones, int total) {
  return pick(ones, fate_at_total(rule, centre, total + 1), fate_at_total(rule, centre, total));
}

uvec4 next_in_any_rule(uvec2 rule, uvec4 centre, PairSum pair, Sum outer) {
  uvec4 ones = pair.ones ^ outer.ones;
  Sum twos = sum_of(pair.ones & outer.ones, pair.twos, outer.twos);
  uvec4 below_four = pick(twos.ones, fate_from_total(rule, centre, ones, 2),
                          fate_from_total(rule, centre, ones, 0));
  uvec4 below_eight = pick(twos.ones, fate_from_total(rule, centre, ones, 6),
                           fate_from_total(rule, centre, ones, 4));
  return pick(twos.twos, pick(pair.fours, fate_from_total(rule, centre, ones, 8), below_eight),
              pick(pair.fours, below_eight, below_four));
}

uvec4 next_cells(uvec2 rule, uvec4 centre, PairSum pair, Sum outer) {
  if (rule == uvec2(1 << 3, 1 << 2 | 1 << 3)) return next_in_life(centre, pair, outer);
  return next_in_any_rule(rule, centre, pair, outer);
}
