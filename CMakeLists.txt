# For add_subdirectory and FetchContent, as docs/vendoring.md shows.
cmake_minimum_required(VERSION 3.16...3.31)
project(provec LANGUAGES C)
include(bindings/c/library.cmake)
