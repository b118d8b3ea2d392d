package compdb

// separateValueFlags take the next argument, which must not be read as a flag.
var separateValueFlags = wordSet{list: `
	-o -L -l -B -F -T -u -z -e -A -arch -target -framework -rpath -install_name -mllvm -mmlir --param
	-Xclang -Xpreprocessor -Xlinker -Xassembler -Xanalyzer -Xcompiler -Xcuda-ptxas -Xcuda-fatbinary -Xptxas -Xs
	-include-pch -include-internal-header -include-internal-footer -iframework -iwithsysroot -imultilib -ivfsoverlay -vfsoverlay
	-gcc-toolchain -resource-dir -working-directory -serialize-diagnostics --serialize-diagnostics
	-dependency-file -dependency-dot -dependency-filter -header-include-file -module-dependency-dir -dumpdir -dumpbase
	-load -plugin -add-plugin -fmodules-user-build-path -index-store-path -gen-cdb-fragment-path
	-fp-model -fp-speculation -diag-disable -diag-enable -diag-error -diag-warning -pch-use -pch-create -pch-dir
	-fsycl-default-sub-group-size -fdebug-compilation-dir -main-file-name -triple -aux-triple
	-target-cpu -tune-cpu -aux-target-cpu -target-feature -aux-target-feature -mrelocation-model -pic-level -ferror-limit
	-internal-isystem -internal-externc-isystem`}

// fileNameFlags are those of separateValueFlags that name a source or a header in a -cc1 line.
var fileNameFlags = wordSet{list: `-main-file-name -include-internal-header -include-internal-footer -dependency-filter`}

// languageSwitches change how C++ is read or which macros it sees.
// Each is kept as -fNAME and as -fno-NAME.
var languageSwitches = wordSet{list: `
	exceptions cxx-exceptions rtti char8_t coroutines signed-char unsigned-char short-enums short-wchar
	ms-extensions declspec gnu-keywords asm blocks dollars-in-identifiers operator-names trigraphs digraphs
	access-control elide-constructors sized-deallocation aligned-allocation aligned-new threadsafe-statics
	builtin inline fast-math finite-math-only math-errno experimental-library pack-struct
	pic PIC pie PIE stack-protector`}

// numericLimits are kept as -fNAME=NUMBER.
var numericLimits = wordSet{list: `
	-ftemplate-depth -fconstexpr-depth -fconstexpr-steps -fbracket-depth -foperator-arrow-depth`}

// plainFlags are kept as they are.
var plainFlags = wordSet{list: `
	-nostdinc -nostdinc++ -nostdlibinc -nobuiltininc -pthread -trigraphs -ffreestanding -fenable-matrix -mlong-double-64
	-flax-vector-conversions -fno-lax-vector-conversions -fstack-protector-strong -fstack-protector-all`}

// permissiveWarnings are the errors that GCC's -fpermissive forgives and clang can be told to.
var permissiveWarnings = wordSet{list: `
	-Wno-c++11-narrowing -Wno-address-of-temporary -Wno-non-pod-varargs -Wno-register -Wno-reserved-user-defined-literal`}

var x86Processors = wordSet{list: `
	native x86-64 x86-64-v2 x86-64-v3 x86-64-v4 nocona core2 penryn bonnell atom silvermont slm goldmont goldmont-plus
	tremont nehalem corei7 westmere sandybridge corei7-avx ivybridge core-avx-i haswell core-avx2 broadwell skylake
	skylake-avx512 skx cascadelake cooperlake cannonlake icelake-client rocketlake icelake-server tigerlake
	sapphirerapids alderlake raptorlake meteorlake arrowlake arrowlake-s lunarlake gracemont pantherlake wildcatlake
	novalake sierraforest grandridge graniterapids graniterapids-d emeraldrapids clearwaterforest diamondrapids knl knm
	k8 athlon64 opteron k8-sse3 amdfam10 barcelona btver1 btver2 bdver1 bdver2 bdver3 bdver4
	znver1 znver2 znver3 znver4 znver5`}

// x86Features are kept as -mNAME and -mno-NAME. SSE and SSE2 are always there:
// without them the standard headers do not parse.
var x86Features = wordSet{list: `
	adx aes amx-bf16 amx-complex amx-fp16 amx-int8 amx-tile avx avx2 avx10.1 avx10.2 avx512bf16 avx512bitalg avx512bw
	avx512cd avx512dq avx512f avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect
	avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 bmi bmi2 cldemote clflushopt clwb crc32 cx16
	f16c fma fma4 fsgsbase gfni lzcnt movbe movdir64b movdiri pclmul popcnt prfchw rdrnd rdseed rtm serialize sha
	sse3 sse4 sse4.1 sse4.2 sse4a ssse3 vaes vpclmulqdq waitpkg xop xsave xsavec xsaveopt xsaves`}

var armArchitectures = wordSet{list: `
	native armv8-a armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a armv8.7-a armv9-a armv9.1-a armv9.2-a`}

var armExtensions = wordSet{list: `simd crc crypto aes sha2 sha3 lse fp16 bf16 dotprod i8mm sve sve2`}
