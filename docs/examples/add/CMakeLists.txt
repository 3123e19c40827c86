cmake_minimum_required(VERSION 3.21)
project(add CXX)

add_executable(add main.cpp gpu.cpp)
target_compile_features(add PRIVATE cxx_std_17)
# With a generator expression, Visual Studio adds no folder for the configuration.
set_target_properties(add PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

# The root signature, its indices and the shader's structs, as a header.
find_package(rootsig REQUIRED)
rootsig_compile(TARGET add INPUT add.hlsl OUTPUT generated/add.hpp EMIT cpp PREFIX add)

# The rest is what any Direct3D program needs: the library, and a compiled shader.
if(WIN32)
  target_link_libraries(add PRIVATE d3d12)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(vkd3d REQUIRED IMPORTED_TARGET libvkd3d-utils)
  target_link_libraries(add PRIVATE PkgConfig::vkd3d)
endif()

include(shader.cmake)
