#[[
find_package(Syclcheck) provides:

  syclcheck_add_lint_target(<name> [ALL]
      TARGETS <target>...     # whose C++ sources are checked, each in its own step
      [ARGS <argument>...]    # for 'syclcheck check'
      [DEPENDS <item>...])    # files or targets to make first, such as generated headers

A step runs again when its source, a header that it read, its compile command,
the policy or syclcheck changes. SYCLCHECK_EXECUTABLE names the program.
#]]

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(Syclcheck_FOUND FALSE)
  set(Syclcheck_NOT_FOUND_MESSAGE "Syclcheck needs CMake 3.20 or newer.")
  return()
endif()

find_program(SYCLCHECK_EXECUTABLE syclcheck HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin")
if(NOT SYCLCHECK_EXECUTABLE)
  set(Syclcheck_FOUND FALSE)
  set(Syclcheck_NOT_FOUND_MESSAGE "The syclcheck program was not found: put it on PATH or set SYCLCHECK_EXECUTABLE.")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

# Sets <result> to the absolute paths of the C++ files that <target> compiles.
function(_syclcheck_sources_of target result)
  set(found "")
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(source_dir TARGET ${target} PROPERTY SOURCE_DIR)
  get_property(binary_dir TARGET ${target} PROPERTY BINARY_DIR)

  string(GENEX_STRIP "${sources}" plain_sources)
  string(REGEX REPLACE "\\$<TARGET_OBJECTS:[^<>]*>" "" other_than_objects "${sources}")
  if(other_than_objects MATCHES "\\$<")
    message(WARNING "syclcheck does not check the sources of ${target} that are inside generator expressions. "
                    "'syclcheck -p ${CMAKE_BINARY_DIR}' does.")
  endif()

  foreach(source IN LISTS plain_sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${source_dir}" NORMALIZE OUTPUT_VARIABLE path)
    if(NOT EXISTS "${path}") # generated
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${binary_dir}" NORMALIZE OUTPUT_VARIABLE path)
    endif()
    get_source_file_property(language "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
    get_source_file_property(not_compiled "${path}" TARGET_DIRECTORY ${target} HEADER_FILE_ONLY)
    string(REGEX MATCH "[^.]*$" extension "${path}")
    if(NOT language AND extension IN_LIST CMAKE_CXX_SOURCE_FILE_EXTENSIONS)
      set(language CXX)
    endif()
    if(language STREQUAL "CXX" AND NOT not_compiled)
      list(APPEND found "${path}")
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(syclcheck_add_lint_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "" "TARGETS;ARGS;DEPENDS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_TARGETS)
    message(FATAL_ERROR "usage: syclcheck_add_lint_target(<name> [ALL] TARGETS <target>... [ARGS ...] [DEPENDS ...])")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "syclcheck needs compile_commands.json, which only the Ninja and Makefile generators write.")
  endif()

  set(sources "")
  set(prerequisites "")
  foreach(target IN LISTS arg_TARGETS)
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    _syclcheck_sources_of(${target} own)
    list(APPEND sources ${own})
    get_property(added TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    list(APPEND prerequisites ${added})
  endforeach()
  list(REMOVE_DUPLICATES sources)
  if(NOT sources)
    message(FATAL_ERROR "syclcheck found no C++ source in: ${arg_TARGETS}")
  endif()

  set(state "${CMAKE_CURRENT_BINARY_DIR}/${name}.syclcheck")
  set(stamps "")
  set(databases "")
  foreach(source IN LISTS sources)
    string(SHA1 key "${source}")
    set(step "${state}/${key}")
    file(RELATIVE_PATH shown "${CMAKE_SOURCE_DIR}" "${source}")
    add_custom_command(
      OUTPUT "${step}/passed"
      COMMAND "${SYCLCHECK_EXECUTABLE}" check ${arg_ARGS} --force-exclude
              --stamp "${step}/passed" --depfile "${step}/passed.d" -p "${step}" "${source}"
      DEPENDS "${source}" "${step}/compile_commands.json" "${SYCLCHECK_EXECUTABLE}" ${arg_DEPENDS}
      DEPFILE "${step}/passed.d"
      WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
      COMMENT "syclcheck ${shown}"
      VERBATIM)
    list(APPEND stamps "${step}/passed")
    list(APPEND databases "${step}/compile_commands.json")
  endforeach()

  # Every configure rewrites the whole database. A step depends on its own part
  # alone, which is rewritten only when it differs.
  set(splitter "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SyclcheckSplitCommands.cmake")
  set(database "${CMAKE_BINARY_DIR}/compile_commands.json")
  file(WRITE "${state}/sources" "${sources}")
  add_custom_command(
    OUTPUT "${state}/split"
    BYPRODUCTS ${databases}
    COMMAND "${CMAKE_COMMAND}" "-Ddatabase=${database}" "-Dstate=${state}" -P "${splitter}"
    DEPENDS "${database}" "${state}/sources" "${splitter}"
    COMMENT "Splitting the compile commands for ${name}"
    VERBATIM)
  add_custom_target(${name}-commands DEPENDS "${state}/split")

  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} DEPENDS ${stamps})
  add_dependencies(${name} ${name}-commands ${prerequisites})
endfunction()

cmake_policy(POP)
