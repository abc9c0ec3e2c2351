// Checksums, ciphers and hashes.

class Crypto<string name> {
  Intrinsic Op = !cast<Intrinsic>("int_aarch64_crypto_" # !tolower(name));
}

let Predicates = [Feature<"crc">] in
foreach name = ["CRC32", "CRC32C"] in
  foreach size = ["B", "H", "W", "X"] in {
    defvar op = !cast<Intrinsic>("int_aarch64_" # !tolower(name # size));
    defvar data = !if(!eq(size, "X"), i64, i32);
    def : Pat<(i32 (op i32:$crc, data:$a)), (I<name # size # "rr">.Op $crc, $a)>;
  }

let Predicates = [Feature<"aes">] in {
  foreach name = ["AESE", "AESD"] in
    def : Pat<(v16i8 (Crypto<name>.Op v16i8:$a, v16i8:$key)), (I<name # "rr">.Op $a, $key)>;
  foreach name = ["AESMC", "AESIMC"] in
    def : Pat<(v16i8 (Crypto<name>.Op v16i8:$a)), (I<name # "rr">.Op $a)>;
  def : Pat<(v16i8 (int_aarch64_neon_pmull64 i64:$a, i64:$b)), (PMULLv1i64 $a, $b)>;
}

let Predicates = [Feature<"sha2">] in {
  def : Pat<(i32 (int_aarch64_crypto_sha1h i32:$a)), (SHA1Hrr $a)>;
  foreach name = ["SHA1C", "SHA1M", "SHA1P"] in
    def : Pat<(v4i32 (Crypto<name>.Op v4i32:$a, i32:$e, v4i32:$w)),
              (I<name # "rrr">.Op $a, $e, $w)>;
  foreach name = ["SHA1SU1", "SHA256SU0"] in
    def : Pat<(v4i32 (Crypto<name>.Op v4i32:$a, v4i32:$b)), (I<name # "rr">.Op $a, $b)>;
  foreach name = ["SHA1SU0", "SHA256H", "SHA256H2", "SHA256SU1"] in
    def : Pat<(v4i32 (Crypto<name>.Op v4i32:$a, v4i32:$b, v4i32:$c)),
              (I<name # "rrr">.Op $a, $b, $c)>;
}

let Predicates = [Feature<"sha3">] in {
  foreach name = ["SHA512SU0", "RAX1"] in
    def : Pat<(v2i64 (Crypto<name>.Op v2i64:$a, v2i64:$b)), (I<name>.Op $a, $b)>;
  foreach name = ["SHA512H", "SHA512H2", "SHA512SU1"] in
    def : Pat<(v2i64 (Crypto<name>.Op v2i64:$a, v2i64:$b, v2i64:$c)), (I<name>.Op $a, $b, $c)>;
  def : Pat<(v2i64 (int_aarch64_crypto_xar v2i64:$a, v2i64:$b, (i64 Between<0, 63>:$n))),
            (XAR $a, $b, $n)>;
  foreach t = [v16i8, v8i16, v4i32, v2i64] in
    foreach name = ["EOR3", "BCAX"] in
      foreach sign = ["s", "u"] in
        def : Pat<(t (Crypto<name # sign>.Op t:$a, t:$b, t:$c)), (I<name>.Op $a, $b, $c)>;
}
