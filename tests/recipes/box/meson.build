project('box', 'c')
configure_file(input: 'box_config.h.in', output: 'box_config.h', copy: true)
box = shared_library('box', 'box.c', include_directories: 'include', soversion: 1)
