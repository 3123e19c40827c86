# Tells the program where its compiled shader is. FXC, from the Windows SDK, makes it if it is there.

find_program(FXC fxc HINTS
  "$ENV{WindowsSdkVerBinPath}/x64"
  "$ENV{ProgramFiles\(x86\)}/Windows Kits/10/bin/${CMAKE_VS_WINDOWS_TARGET_PLATFORM_VERSION}/x64")

set(source "${CMAKE_CURRENT_SOURCE_DIR}/add.hlsl")
if(FXC)
  set(shader "${CMAKE_CURRENT_BINARY_DIR}/add.cso")
  add_custom_command(OUTPUT "${shader}"
    COMMAND "${FXC}" -nologo -T cs_5_1 -Fo "${shader}" "${source}"
    DEPENDS "${source}" signature.hlsli
    VERBATIM)
  target_sources(add PRIVATE "${shader}")
else()
  # Wine 10 compiled this from add.hlsl without its root signature, which is thus free to change.
  set(shader "${CMAKE_CURRENT_SOURCE_DIR}/add.cso")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(SHA1 "${source}" digest)
  if(digest STREQUAL "bc3a1c4e5bcfba985ff23f5c5fb20b0aacfe35f7")
    message(STATUS "There is no FXC, so the add.cso that comes with the example is used")
  else()
    message(WARNING "add.hlsl has changed, but there is no FXC, so the old add.cso is still used")
  endif()
endif()
target_compile_definitions(add PRIVATE "SHADER_PATH=\"${shader}\"")
