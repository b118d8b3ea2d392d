cmake_minimum_required(VERSION 3.20)
project(filters LANGUAGES C CXX)

option(FILTERS_WIDE_PIXELS "Use sycl::marray, which the SYCL dialect lacks" OFF)

add_library(filters STATIC src/brighten.cpp src/clear.cpp src/version.c include/pixel.hpp)
target_include_directories(filters PRIVATE include)
target_compile_options(filters PRIVATE
  $<$<COMPILE_LANGUAGE:CXX>:-fsycl -fsycl-unnamed-lambda -fp-model=precise -Wall -Werror>)
# The label's semicolon and bracket are hard on anything that handles commands as CMake lists.
target_compile_definitions(filters PRIVATE "FILTERS_LABEL=\"[a\\;b]\"")
if(FILTERS_WIDE_PIXELS)
  set_property(SOURCE src/brighten.cpp PROPERTY COMPILE_DEFINITIONS FILTERS_WIDE_PIXELS)
endif()

find_package(Syclcheck REQUIRED)
syclcheck_add_lint_target(lint TARGETS filters)
