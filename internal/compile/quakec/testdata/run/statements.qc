enum { RED, GREEN = 5, BLUE };
enumflags { FLY, SWIM, WALK };

float(float n) grade = {
	local float result = 0;
	switch (n) {
	case 1:
		result += 1;
	case 2:
		result += 10;
		break;
	case 3:
	case 4:
		return 34;
	default:
		result = -1;
		break;
	case 10..20:
		result = 15;
	}
	return result;
};

float kind(string s) {
	switch (s) {
	case "a": return 1;
	case "b": return 2;
	}
	return 0;
}

float() counter = { static float n; n++; return n; };
float(float a, float b = 5) with_default = { return a - b; };
float() falls_off = { if (counter() < 0) return 1; };

void() loops = {
	local float sum, i;
	for (i = 0, sum = 0; i < 10; i++) {
		if (i == 2) continue;
		if (i == 5) break;
		sum += i;
	}
	F(sum, 8);
	i = 0;
	do { i++; if (i < 3) continue; sum = 100; } while (i < 2);
	F(sum + i, 10);
	while (i-- > 0) sum++;
	F(sum + i, 9);
	sum = 0;
	for (float a = 0; a < 3; a++)
		for (float b = a; b < 3; b += 1)
			switch (b) { case 1: continue; default: sum += b; }
	F(sum, 6);
	i = 0;
again:
	if (++i < 4) goto again;
	F(i, 4);
	if not (i == 4) i = 0;
	F(i, 4);
};

void() test = {
	F(RED * 100 + BLUE, 6);
	F(FLY + SWIM * 10 + WALK * 100, 421);
	F(grade(1), 11); F(grade(2), 10); F(grade(3), 34); F(grade(9), -1); F(grade(20), 15);
	F(kind("b") * 10 + kind("c"), 20);
	counter(); counter();
	F(counter(), 3);
	F(with_default(7) * with_default(7, 1), 12);
	F(falls_off(), 0);
	{ local float inner = 4; }
	F(inner, 4); // a block is no scope
	loops();
};
