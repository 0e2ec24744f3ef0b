# 'cpack' makes two Debian packages: the program, and the SDK.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Sortie maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Headless, deterministic combat simulation server")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME sortie)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The server, load tester, replay verifier and viewer.")
set(CPACK_DEBIAN_SDK_DESCRIPTION "The C API, its C# bindings and the C++ libraries.")

include(CPack)
