#
#   cmake -S . -B build -G Ninja && cmake --build build
#   build/sycl-opt FILE.mlir
#   mlir-opt --load-dialect-plugin=build/SYCLPlugin.so FILE.mlir
#
# It is written for MLIR 22. If that is not found, set MLIR_DIR to its
# lib/cmake/mlir folder.

cmake_minimum_required(VERSION 3.20)
# LLVM's package runs some checks in C.
project(SYCLDialect LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(MLIR CONFIG HINTS /usr/lib/llvm-22)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "MLIR was not found. Set MLIR_DIR, or on Debian install "
                      "libmlir-22-dev, llvm-22-dev and mlir-22-tools.")
endif()

# tablegen_files(NAME GENERATOR FILE...) runs each generator on NAME.td.
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE tablegen_includes)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/SYCL")
function(tablegen_files name)
  set(source "${PROJECT_SOURCE_DIR}/include/SYCL/${name}.td")
  while(ARGN)
    list(POP_FRONT ARGN generator file)
    set(output "${PROJECT_BINARY_DIR}/include/SYCL/${file}")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND ${MLIR_TABLEGEN_EXE} -gen-${generator} ${tablegen_includes} "${source}" -o "${output}"
      DEPENDS "${source}"
      VERBATIM)
    target_sources(SYCLDialect PRIVATE "${output}")
  endwhile()
endfunction()

# Link your own passes and tools with this library.
add_library(SYCLDialect STATIC lib/SYCLDialect.cpp)
tablegen_files(SYCLOps
  dialect-decls SYCLDialect.h.inc dialect-defs SYCLDialect.cpp.inc
  enum-decls SYCLEnums.h.inc enum-defs SYCLEnums.cpp.inc
  typedef-decls SYCLTypes.h.inc typedef-defs SYCLTypes.cpp.inc
  op-decls SYCLOps.h.inc op-defs SYCLOps.cpp.inc)
tablegen_files(SyclcheckOps
  dialect-decls SyclcheckDialect.h.inc dialect-defs SyclcheckDialect.cpp.inc
  op-decls SyclcheckOps.h.inc op-defs SyclcheckOps.cpp.inc)
set_target_properties(SYCLDialect PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(SYCLDialect PUBLIC include "${PROJECT_BINARY_DIR}/include")
target_include_directories(SYCLDialect SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(SYCLDialect PUBLIC -fno-rtti)
endif()

# The plugin takes MLIR's symbols from the tool that loads it.
add_library(SYCLPlugin MODULE lib/SYCLPlugin.cpp)
set_target_properties(SYCLPlugin PROPERTIES PREFIX "")
target_link_libraries(SYCLPlugin PRIVATE SYCLDialect)

add_executable(sycl-opt tools/sycl-opt.cpp)
if(TARGET MLIR)
  target_link_libraries(sycl-opt PRIVATE SYCLDialect MLIR LLVM)
else()
  target_link_libraries(sycl-opt PRIVATE SYCLDialect MLIROptLib
    MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses)
endif()
