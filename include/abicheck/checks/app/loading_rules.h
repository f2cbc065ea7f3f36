/* What stops a program from loading. */
#pragma once

#include "abicheck/checks/app/binder.h"
#include "abicheck/report/report.h"

/* Adds one check, for the program that the binder has entered. */
void check_loading(Report *report, const Binder *binder);
