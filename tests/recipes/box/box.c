#include "box.h"

int box_area(const struct box *box)
{
    return box->width * box->height;
}

box_count box_corners(void)
{
    return 4;
}
