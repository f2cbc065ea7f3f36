lib_LTLIBRARIES = libbox.la
libbox_la_SOURCES = box.c
libbox_la_CPPFLAGS = -I$(top_srcdir)/include
libbox_la_LDFLAGS = -version-info 1
include_HEADERS = include/box.h
