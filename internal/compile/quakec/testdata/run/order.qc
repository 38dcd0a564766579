.float count;
.entity next;
float g, calls;
entity first, second;

float() bump = { g = g + 1; calls = calls + 1; return 100; };
float() bump_field = { first.count = first.count + 1; return 100; };
vector() counted = { return [first.count, 0, 0]; };
float() relink = { first.next = first; return 7; };
float slots[3];
float() become_second = { self = second; return 9; };
float(float a, float b) pair = { return a * 1000 + b; };
float(float n) factorial = { if (n < 2) return 1; return n * factorial(n - 1); };
float(float n) fibonacci = { if (n < 2) return n; return fibonacci(n - 1) + fibonacci(n - 2); };
float(float a, float b, float c, float d, float e, float f, float g, float h, float i, vector j) ten = {
	return a + h * 10 + i * 100 + j_z * 1000;
};

void() test = {
	local float no;
	first = spawn();
	second = spawn();

	no = 0;
	if (no && bump()) g = -1;
	if (!no || bump()) no = 0;
	F(calls, 2); // neither was skipped

	g = 1;
	F(g + bump(), 102); // a variable is read after the call
	F(g * 1 + 0.5 + bump(), 102.5); // but a sum is made where it stands
	F(pair(g, bump()), 4100);
	first.count = 1;
	F(first.count + bump_field(), 101); // and so is the reading of a field
	F(pair(first.count, bump_field()), 2100);
	first.count += bump_field(); // the right side comes first
	F(first.count, 104);

	first.count = 1;
	V([bump_field(), first.count, bump_field()], '100 2 100');
	V(bump_field() * counted(), '400 0 0');

	first.next = second;
	first.next.count = relink(); // the entity is found before the call
	F(second.count, 7);

	self = first;
	self.count = become_second(); // but a variable is read after it
	F(second.count, 9);
	g = 0;
	slots[g] = bump();
	F(slots[1], 100);
	slots[g] = g++;
	F(slots[2], 1);

	F(pair(pair(0, 1), pair(0, 2)), 1002);
	F(factorial(6), 720);
	F(fibonacci(10), 55);
	F(ten(1, 0, 0, 0, 0, 0, 0, 2, ten(3, 0, 0, 0, 0, 0, 0, 0, 0, '0 0 0'), '0 0 4'), 4321);
};
