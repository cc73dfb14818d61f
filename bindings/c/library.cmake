# Defines provec::provec: a static library of the objects that make builds.

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR WIN32)
  message(FATAL_ERROR "provec needs GCC or Clang, for a 64-bit Unix")
endif()
list(LENGTH CMAKE_OSX_ARCHITECTURES architectures)
if(APPLE AND architectures GREATER 1)
  message(FATAL_ERROR "provec builds for one of CMAKE_OSX_ARCHITECTURES at a time: "
                      "join two builds with lipo, or use the amalgamation")
endif()

set(impl "${PROJECT_SOURCE_DIR}/impl")
set(narrow_tiers portable)
set(conditions "")
if(NOT APPLE)
  list(APPEND conditions elf)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND conditions gcc)
endif()
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" PROVEC_IS_X86)
if(PROVEC_IS_X86)
  list(APPEND conditions x86)
  list(APPEND narrow_tiers avx2)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${impl}/flags.mk")
file(STRINGS "${impl}/flags.mk" lines REGEX "^flags/")
foreach(line IN LISTS lines)
  string(REGEX MATCH "^([^ ]+) := (.*)" line "${line}")
  separate_arguments("${CMAKE_MATCH_1}" UNIX_COMMAND "${CMAKE_MATCH_2}")
endforeach()

# Sets `flags` to those of the keys that are given.
function(provec_flags_of)
  set(flags "")
  foreach(key IN LISTS ARGN)
    list(APPEND flags ${flags/${key}})
    foreach(condition IN LISTS conditions)
      list(APPEND flags ${flags/${key}/${condition}})
    endforeach()
  endforeach()
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

# The parent's flags may name the machine, so they stay. Ours come after them, and undo those that
# would change the arithmetic on doubles, inline across a wipe of the stack, or stop at a warning.
set(overrides -fno-fast-math -fno-lto -w)

# Compiles the sources that follow `tier` into the library. It is empty for those without a tier.
function(provec_add_objects target tier)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} BEFORE PRIVATE "${impl}")
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  if(tier)
    provec_flags_of(all kernels ${tier})
  else()
    provec_flags_of(all)
  endif()
  # As one option, since CMake would drop each flag that the parent has named before.
  string(JOIN " " options ${overrides} ${flags})
  target_compile_options(${target} PRIVATE "SHELL:${options}")

  foreach(source IN LISTS ARGN)
    get_filename_component(name "${source}" NAME_WLE)
    string(REGEX REPLACE "\\.tier$" ".${tier}" name "${name}")
    provec_flags_of(${name})
    foreach(flag IN LISTS flags)
      set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS
                   "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:${flag}>")
    endforeach()
  endforeach()
  target_sources(provec PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

add_library(provec STATIC)
add_library(provec::provec ALIAS provec)
add_library(provec::provec_static ALIAS provec)
set_target_properties(provec PROPERTIES LINKER_LANGUAGE C INTERPROCEDURAL_OPTIMIZATION OFF)

# A copy, so that the folders of impl/ hide none of the parent's headers.
configure_file("${impl}/provec.h" include/provec.h COPYONLY)
target_include_directories(provec INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")

file(GLOB sources CONFIGURE_DEPENDS "${impl}/*/*.c")
foreach(tier IN LISTS narrow_tiers ITEMS avx512 ifma)
  set(suffix ${tier})
  if(tier IN_LIST narrow_tiers)
    set(suffix tier)
  endif()
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "\\.${suffix}\\.c$")
  provec_add_objects(provec_${tier} ${tier} ${kernels})
endforeach()
list(FILTER sources EXCLUDE REGEX "\\.(tier|avx512|ifma)\\.c$")
provec_add_objects(provec_common "" ${sources})
