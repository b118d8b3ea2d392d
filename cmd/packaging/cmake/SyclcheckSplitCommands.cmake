# Gives each file in ${state}/sources a database with only its own entries of
# ${database}, and leaves those that would not change untouched.
cmake_minimum_required(VERSION 3.20)

# string(JSON) parses its whole input on every call, so cut the text at the line
# that ends each of CMake's entries. Characters that would break the resulting
# list occur only inside strings, where JSON has another spelling for them.
file(READ "${database}" text)
string(REGEX REPLACE "^\\[|\\][ \r\n]*$" "" text "${text}")
string(REPLACE ";" "\\u003b" text "${text}")
string(REPLACE "[" "\\u005b" text "${text}")
string(REPLACE "]" "\\u005d" text "${text}")
string(REPLACE "\n}," "\n};" entries "${text}")

foreach(entry IN LISTS entries)
  string(STRIP "${entry}" entry)
  string(JSON source GET "${entry}" file)
  string(SHA1 key "${source}")
  list(APPEND entries_${key} "${entry}")
endforeach()

file(READ "${state}/sources" sources)
foreach(source IN LISTS sources)
  string(SHA1 key "${source}")
  if(NOT DEFINED entries_${key})
    message(FATAL_ERROR "${database} has no entry for ${source}. For a unity build, run 'syclcheck -p' on the build folder.")
  endif()
  list(JOIN entries_${key} ",\n" own)
  set(part "${state}/${key}/compile_commands.json")
  set(old "")
  if(EXISTS "${part}")
    file(READ "${part}" old)
  endif()
  if(NOT old STREQUAL "[\n${own}\n]\n")
    file(WRITE "${part}" "[\n${own}\n]\n")
  endif()
endforeach()
file(TOUCH "${state}/split")
