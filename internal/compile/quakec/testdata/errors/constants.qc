float a = b; // error: a is defined by itself
float b = a;
float c = time; // error: the initial value of c must be constant
