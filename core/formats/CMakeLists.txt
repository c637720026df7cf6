satchel_layer(formats
  USES model
  PRIVATE satchel_sqlite nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::fyaml
          PkgConfig::xlsxwriter PkgConfig::zip PkgConfig::zstd pugixml::pugixml ZLIB::ZLIB)
