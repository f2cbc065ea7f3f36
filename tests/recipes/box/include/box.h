#include "box_config.h"

struct box {
    int width;
    int height;
};

int box_area(const struct box *box);
box_count box_corners(void);
