// The results are fteqcc's.
typedef enum { NORTH, EAST = 4, SOUTH } heading_t;
float shared;

void() test = {
	shared = 7;
	for (float shared = 0; shared < 2; shared++) {}
	F(shared, 7);

	float x = 1;
	{ float x = 2; }
	F(x, 2);
	for (float x = 5; x < 6; x++) {}
	F(x, 6);

	heading_t heading = SOUTH;
	F(heading, 5);
};
