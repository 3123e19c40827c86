# Compiles a root signature as a build step. Needs CMake 3.21.
#
#   rootsig_compile(
#     INPUT <file>... OUTPUT <file>
#     [TARGET <target>]        # builds the output for this target, and lets it #include a header
#     [ENTRY <name>] [EMIT container|rts0|llvm-ir|c|cpp|d3d12|rust] [PREFIX <name>]
#     [ALL]                    # every signature of the inputs; several inputs need it
#     [NAMES]                  # the resources' own names in C and Rust, as cpp has them
#     [SHADERS <file>...]      # compiled shaders to take those names from
#     [VERSION 1.0|1.1|1.2] [COMPAT llvm|dxc] [PROFILE <profile>]
#     [INCLUDE_DIRS <dir>...] [DEFINES <name[=value]>...]
#     [CONFIG <rootsig.toml>]  # without this, no rootsig.toml is read
#     [OPTIONS <argument>...])
#
# OUTPUT is relative to the current binary folder, and other paths to the current source folder.
# The step runs again when an argument, a file that it read or rootsig itself changes.
#
# The program is ROOTSIG_EXECUTABLE if that is set, or else the one that `find_package(rootsig)`
# found, or else the one on the PATH.

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
if(NOT TARGET rootsig::rootsig)
  find_program(ROOTSIG_EXECUTABLE rootsig REQUIRED)
endif()

# Gives a generator expression that puts a flag before each item. An item that is itself one may
# give any number of values, so this cannot be done sooner.
function(_rootsig_flags result flag items)
  set(escaped "")
  set(depth 0)
  # A `>` that closes no `$<` is the user's own text.
  while(items MATCHES "^([^>]*)>(.*)$")
    set(before "${CMAKE_MATCH_1}")
    set(items "${CMAKE_MATCH_2}")
    string(REGEX MATCHALL "\\$<" openers "${before}")
    list(LENGTH openers opened)
    math(EXPR depth "${depth} + ${opened}")
    if(depth EQUAL 0)
      string(APPEND escaped "${before}$<ANGLE-R>")
    else()
      string(APPEND escaped "${before}>")
      math(EXPR depth "${depth} - 1")
    endif()
  endwhile()
  # Inside `$<1:...>`, a comma does not end an argument.
  set(values "$<FILTER:$<1:${escaped}${items}>,INCLUDE,.>")
  set(has_values "$<NOT:$<STREQUAL:${values},>>")
  set(${result} "$<${has_values}:${flag}$<JOIN:${values},;${flag}>>" PARENT_SCOPE)
endfunction()

# Makes each path in a list absolute, unless a generator expression gives it.
function(_rootsig_make_absolute list)
  set(paths "")
  foreach(path IN LISTS ${list})
    if(NOT path MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH path NORMALIZE)
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${list} "${paths}" PARENT_SCOPE)
endfunction()

# Gives the files that some inputs name. `PATH#NAME` chooses within a file, unless one is so named.
function(_rootsig_files result)
  set(files "")
  foreach(input IN LISTS ARGN)
    if(IS_DIRECTORY "${input}")
      # Nothing would notice a file that is added to it.
      message(FATAL_ERROR "rootsig_compile takes files, and not the folder ${input}")
    elseif(NOT EXISTS "${input}")
      string(REGEX REPLACE "#[A-Za-z0-9_:]+$" "" input "${input}")
    endif()
    list(APPEND files "${input}")
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

function(rootsig_compile)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "ALL;NAMES"
    "OUTPUT;TARGET;ENTRY;EMIT;PREFIX;VERSION;COMPAT;PROFILE;CONFIG"
    "INPUT;SHADERS;INCLUDE_DIRS;DEFINES;OPTIONS")
  if(NOT DEFINED ARG_INPUT OR NOT DEFINED ARG_OUTPUT)
    message(FATAL_ERROR "rootsig_compile needs INPUT and OUTPUT")
  endif()
  if(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rootsig_compile does not take: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  list(LENGTH ARG_INPUT inputs)
  if(inputs GREATER 1 AND NOT ARG_ALL)
    message(FATAL_ERROR "rootsig_compile needs ALL to take several inputs: ${ARG_INPUT}")
  endif()

  set(program rootsig::rootsig)
  if(ROOTSIG_EXECUTABLE)
    set(program "${ROOTSIG_EXECUTABLE}")
  endif()
  _rootsig_make_absolute(ARG_INPUT)
  _rootsig_make_absolute(ARG_SHADERS)
  _rootsig_make_absolute(ARG_INCLUDE_DIRS)
  _rootsig_files(files ${ARG_INPUT} ${ARG_SHADERS})
  cmake_path(ABSOLUTE_PATH ARG_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  cmake_path(GET ARG_OUTPUT PARENT_PATH folder)
  cmake_path(GET ARG_OUTPUT FILENAME name)

  set(arguments --no-config)
  if(DEFINED ARG_CONFIG)
    cmake_path(ABSOLUTE_PATH ARG_CONFIG NORMALIZE)
    set(arguments --config "${ARG_CONFIG}")
  endif()
  set(keywords ENTRY EMIT PREFIX VERSION COMPAT PROFILE)
  set(flags --entry --emit --prefix --target --compat --profile)
  foreach(keyword flag IN ZIP_LISTS keywords flags)
    if(DEFINED ARG_${keyword})
      list(APPEND arguments ${flag} "${ARG_${keyword}}")
    endif()
  endforeach()
  if(ARG_ALL)
    list(APPEND arguments --all)
  endif()
  if(ARG_NAMES)
    list(APPEND arguments --names)
  endif()
  _rootsig_flags(shader_flags --shader= "${ARG_SHADERS}")
  _rootsig_flags(include_flags -I "${ARG_INCLUDE_DIRS}")
  _rootsig_flags(define_flags -D "${ARG_DEFINES}")
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    list(APPEND arguments --message-format msvc)
  endif()

  add_custom_command(
    OUTPUT "${ARG_OUTPUT}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${program}" compile ${ARG_INPUT} -o "${ARG_OUTPUT}"
      --depfile "${ARG_OUTPUT}.d" ${arguments} ${ARG_OPTIONS}
      "${shader_flags}" "${include_flags}" "${define_flags}"
    DEPENDS ${files} "${program}" ${ARG_CONFIG}
    DEPFILE "${ARG_OUTPUT}.d"
    COMMENT "Compiling root signature ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)

  if(DEFINED ARG_TARGET)
    # Unlike a source file, a target of its own works from any directory.
    string(MD5 id "${ARG_OUTPUT}")
    string(SUBSTRING "${id}" 0 8 id)
    add_custom_target(rootsig_${id} DEPENDS "${ARG_OUTPUT}")
    add_dependencies(${ARG_TARGET} rootsig_${id})
    if("${ARG_EMIT}" MATCHES "^(c|cpp|d3d12)$")
      target_include_directories(${ARG_TARGET} PRIVATE "${folder}")
    endif()
  endif()
endfunction()
