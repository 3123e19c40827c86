#define FRAME "CBV(b0), "
