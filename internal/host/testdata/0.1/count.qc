float total;

float(float step) advance = {
	local float before;
	before = total;
	total = before + step;
	return before;
};
