float health_max;
vector health_max; // error: health_max is already declared at meaning.qc:1:7, as a float
const float LIMIT = 3;
float LIMIT = 4; // error: LIMIT is already defined otherwise
float table[0]; // error: an array holds from 1 to 32768 values
float few[2] = {1, 2, 3}; // error: too many values for a float[2]
void() promised; // error: promised is used but never defined
void(float x) takes_one = {};
void(float x) takes_one = {}; // error: takes_one is already defined

float(string s, vector v, int n) f = {
	health_mx = 1; // error: health_mx is not declared; did you mean health_max?
	s = 1; // error: s is a string, and this is a float
	s = s + s; // error: join strings with strcat
	v = v * v; // error: v is a vector, and this is a float
	n = n + 1; // error: the machine has no integers
	LIMIT = 2; // error: LIMIT is a constant
	health = 1; // error: health is a field; say whose, as in self.health
	self.health_max = 1; // error: this is a float, not a field
	s.origin = v; // error: a string has no field origin
	few[2] = 1; // error: index 2 is outside the 2 elements
	takes_one(1, 2); // error: takes_one takes 1 argument, not 2
	takes_one(self); // error: argument 1 of takes_one is a float, and this is an entity
	health_max(); // error: health_max is a float, and cannot be called
	if (promised()) {} // error: a void is neither true nor false
	1 = 2; // error: this cannot be assigned to
	break; // error: this break is in no loop or switch
	case 1: // error: this case is in no switch
	goto nowhere; // error: f has no label nowhere
	return s; // error: the result of f is a float, and this is a string
};
