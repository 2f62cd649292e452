// The formulas that are timed as whole requests.

export const GOBLIN = "attack(4, 16, 1d6+2)";

// The formula, and the same for icepool.
export const EVERYDAY = [
  ["1d20+5 > 1d20+3", "d(20)+5 > d(20)+3"],
  ["(1d3+2)d6kh2", "(d(3)+2).map(lambda n: d(6).highest(n, 2))"],
  [`repeat(20, ${GOBLIN})`, "20 @ attack(Die([4]), 16, d(6), 2)"],
  [
    "repeat(3, attack(9+1d4, 18, 2d6ro<=2+5, roll: 2d20kh1, crit: 19))",
    "3 @ attack(9+d(4), 18, 2 @ d(6).reroll([1, 2], depth=1), 5, d(20).highest(2), 19)",
  ],
  [
    "let fire = 8d6; repeat(5, save(2, 15, fire))",
    "(8 @ d(6)).map(lambda f: 5 @ (d(20)+2 >= 15).if_else(f // 2, f))",
  ],
  ["((60d6cs>=3)d6cs>=4)d6cs<=2", "(((60 @ (d(6) >= 3)) @ (d(6) >= 4)) @ (d(6) <= 2))"],
  [
    "let p = 30d10; count(p >= 7) + count(p = 10)",
    "30 @ d(10).map(lambda x: (x >= 7) + (x == 10))",
  ],
  [
    "let p = 18d6; if count(p = 1) * 2 > count(p) then -1 else count(p >= 5)",
    "(18 @ d(6).map(lambda x: Vector((int(x == 1), int(x >= 5))))).map(lambda a, b: -1 if a > 9 else b)",
  ],
  [
    "let a = 3d6; let b = 2d6; (highest(a) > highest(b)) + (lowest(highest(a, 2)) > lowest(b))",
    "d(6).pool(3).sort_pair('>', d(6).pool(2)).size()",
  ],
  ["matches(10d10)", "d(10).pool(10).largest_count()"],
  ["matches(30d10)", "d(10).pool(30).largest_count()"],
  ["straight(5d6)", "d(6).pool(5).largest_straight()"],
  ["straight(pool(6d12, 5d10, 4d8))", "Pool([d(12)]*6 + [d(10)]*5 + [d(8)]*4).largest_straight()"],
  ["highest(pool(2d6, 1d8, 1d10), 2)", "Pool([d(6), d(6), d(8), d(10)]).highest(2).sum()"],
  ["lowest(highest(repeat(6, 4d6kh3), 2))", "d(6).highest(4, 3).pool(6)[-2]"],
  ["highest(repeat(12, 3d6), 6)", "(3 @ d(6)).highest(12, 6)"],
  [
    "let s = repeat(6, 4d6kh3) until s >= 72; s",
    "(6 @ d(6).highest(4, 3)).filter(lambda s: s >= 72, depth='inf')",
  ],
  [
    "let t = max(1d8!, 1d6!); min(floor(t / 4), 3)",
    "lowest(highest(d(8).explode(depth=2), d(6).explode(depth=2)) // 4, 3)",
  ],
];

// Large pools, records, loops and cards.
export const HARD = [
  ["let p = 100d6; p + count(p = 6)", "100 @ d(6).map(lambda x: x + (x == 6))"],
  [
    "let p = 30d12; highest(p, 4) - lowest(p, 4)",
    "d(12).pool(30)[-1, -1, -1, -1, ..., 1, 1, 1, 1].sum()",
  ],
  [
    "min(floor(highest(8d10!!, 4) / 5), 15)",
    "lowest(d(10).explode(depth=7).highest(8, 4) // 5, 15)",
  ],
  [
    "let p = repeat(60, attack(7, 16, 1d8+3d6+4)); if count(p > 0) >= 30 then p else 0",
    "horde(60, attack(Die([7]), 16, d(8) + 3 @ d(6), 4), 30)",
  ],
  ["floor(12 / (1d50*1d50-53))", "12 // (d(50) * d(50) - 53)"],
  [
    "repeat(8, let a = attack(4, 16, 1d6+2); (hits: a > 0, damage: a))",
    "8 @ attack(Die([4]), 16, d(6), 2).map(lambda a: Vector((int(a > 0), a)))",
  ],
  [
    "let p = 17d20 until count(p >= 15) >= 11; count(p < 10) <= 4",
    "(17 @ d(20).map(lambda x: Vector((int(x >= 15), int(x < 10))))).filter(lambda a, b: a >= 11, depth='inf').marginals[1] <= 4",
  ],
  [
    "let hp = 30 for 3 do max(hp - repeat(2, attack(5, 15, 1d8+3)), 0); hp",
    "Die([30]).map(lambda hp, x: max(hp - x, 0), 2 @ attack(Die([5]), 15, d(8), 3), repeat=3)",
  ],
  [
    "let s = (hp: 59, rounds: 0) while s.hp > 0 do (hp: s.hp - repeat(6, attack(4, 16, 1d6+2)), rounds: s.rounds + 1); s.rounds",
    "rounds_to_drop(59, 6 @ attack(Die([4]), 16, d(6), 2))",
  ],
  [
    "let coins = 30 while coins > 0 and coins < 100 do coins + 1d{-1,1}; coins",
    "Die([30]).map(lambda c: c + Die([-1, 1]) if 0 < c < 100 else c, repeat='inf')",
  ],
  [
    "let s = (a: 10, b: 10) while s.a > 0 and s.b > 0 do (a: s.a - attack(4, 16, 1d6+2), b: s.b - attack(4, 16, 1d6+2)); s.a > 0",
    "Die([(10, 10)]).map(lambda s, x, y: (max(s[0] - x, 0), max(s[1] - y, 0)) if min(s) > 0 else s, *[attack(Die([4]), 16, d(6), 2)] * 2, star=False, repeat='inf').marginals[0] > 0",
  ],
  [
    "let s = (a: 4, b: 3) while s.a > 0 and s.b > 0 do (let x = (s.a)d6; let y = (s.b)d6; (a: s.a - wins(y, x), b: s.b - wins(x, y))); s",
    "Die([(4, 3)]).map(lambda a, b: clash(d(6).pool(a).highest(b), d(6).pool(b).highest(a)).map(lambda x, y: (a - y, b - x)) if a and b else (a, b), repeat='inf')",
  ],
  [
    "slain(count((count(100d6 >= 3))d6 >= 4), 1d6, wounds: 3, models: 30)",
    "slain(100 @ (d(3) == 1), d(6), 3, 30)",
  ],
  [
    "let cost(s) = s - 8 + max(s - 13, 0); repeat(6, cost(4d6kh3))",
    "6 @ d(6).highest(4, 3).map(lambda s: s - 8 + max(s - 13, 0))",
  ],
  [
    "let p = repeat(24, 4d6kh3); nth(p, 1) + nth(p, 8) + nth(p, 9) + nth(p, 16) + nth(p, 17) + nth(p, 24)",
    "d(6).highest(4, 3).pool([int(n in (1, 8, 9, 16, 17, 24)) for n in range(24, 0, -1)]).sum()",
  ],
  [
    "let left = cancel(11d6, 11d6); if count(left = 6) > 0 then 5 + count(left = 6) else highest(left)",
    "(d(6).pool(11) - d(6).pool(11)).highest_outcome_and_count().map(lambda x, n: 0 if n == 0 else x + (n - 1) * (x == 6))",
  ],
  ["count(unique(8d8))", "d(8).pool(8).unique().size()"],
  [
    "let s = sets(10d10); (pairs: count(s = 2), triples: count(s = 3))",
    "d(10).pool(10).all_counts().map(lambda s: (s.count(2), s.count(3)), star=False)",
  ],
  [
    "let a = 5d10; let b = 5d10; wins(a, b) - wins(b, a)",
    "clash(d(10).pool(5), d(10).pool(5)).map(lambda x, y: x - y)",
  ],
  ["wins(12d6, 11d6)", "d(6).pool(12).sort_pair('>', d(6).pool(11), extra='drop').size()"],
  [
    "wins(repeat(6, 4d6kh3), repeat(6, 4d6kh3)) = 0",
    "d(6).highest(4, 3).pool(6).sort_pair('>', d(6).highest(4, 3).pool(6)).size() == 0",
  ],
  ["matches(draw(5d{1..13: 4}))", "Deck(range(1, 14), times=4).deal(5).largest_count()"],
  [
    "matches(draw(35d{1..13: 8, 0: 35}))",
    "Deck({0: 35, **dict.fromkeys(range(1, 14), 8)}).deal(35).largest_count()",
  ],
];

export const requestFor = (formula) => ({
  path: `/distribution?expression=${encodeURIComponent(formula)}`,
});
