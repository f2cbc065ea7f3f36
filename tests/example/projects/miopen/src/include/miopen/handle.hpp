#pragma once

struct miopenHandle {
    unsigned launches = 0;
};
