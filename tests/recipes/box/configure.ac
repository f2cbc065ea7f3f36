AC_INIT([box], [1.4])
AM_INIT_AUTOMAKE([foreign])
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile box_config.h])
AC_OUTPUT
