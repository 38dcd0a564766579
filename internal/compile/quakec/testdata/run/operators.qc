float one, two, three, six;

void() precedence = {
	local float x;
	F(one + two & three * two, 5); // & and | bind as * does: 1 + ((2 & 3) * 2)
	F(six | one * two, 14);
	F(!one & two, 1); // !(1 & 2)
	F(!two == one, 1); // !(2 == 1)
	F(one || one && 0, 0); // && and || bind alike
	F(one < two == one, 1);
	F(six - two - one, 3);
	F(six -1, 5);
	F(six / two / three, 1);
	F(-two * -three, 6);
	x = six && 0; // (x = six) && 0
	F(x, 6);
};

void() extensions = {
	local float x, y;
	F(six % 4, 2);
	F(-7.5 % two, -1.5);
	F(six ^ three, 5);
	F(six & ~two, 4);
	F(1 << 4, 16);
	F(0x1f + 'a' + 1.5f, 129.5);
	F(one ? two : three, 2);
	F(!one ? two : (six > 5 ? three : one), 3);
	x = 7;
	x += 3; x *= 2; x -= 4; x /= 2;
	F(x, 8);
	x |= 7; x &= 13; x ^= 3; x &~= 4;
	F(x, 10);
	x (+) 1; x (-) 8;
	F(x, 3);
	y = x++;
	F(y * 10 + x, 34);
	y = --x;
	F(y * 10 + x, 33);
	x = y = 9;
	F(x + y, 18);
	F((x = 2, x + 1), 3);
};

void() vectors = {
	local vector v, w;
	v = '1 2 3';
	w = [three, two, -one];
	F(v * w, 4);
	V(v + w * 2, '7 6 1');
	V(0.5 * (v - w), '-1 0 2');
	V(v / two, '0.5 1 1.5');
	V(-v, '-1 -2 -3');
	F(v.y + w_z + v[2], 4);
	v = [v_z, v_x, v_y]; // no part may be overwritten before it is read
	V(v, '3 1 2');
	v_x *= 2;
	V(v, '6 1 2');
	v = '0 0 1';
	F(v ? 1 : 0, 1); // all three parts count
	F(v && one, 1);
	F(!v, 0);
};

void() test = {
	one = 1; two = 2; three = 3; six = 6;
	precedence();
	extensions();
	vectors();
};
