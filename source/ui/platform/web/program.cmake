# petri.js and petri.wasm, which site/program.js starts.
target_link_options(petri PRIVATE
  # Above -O1 the link runs wasm-opt, and conda-forge pairs Emscripten 4 with one too old for it.
  # tools/web/pad_calls.py also needs the calls as the linker leaves them.
  -O1 -Wno-version-check
  -lembind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_RUNTIME_METHODS=callMain,FS,PThread -sFORCE_FILESYSTEM
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=96MB -sMAXIMUM_MEMORY=2GB -Wno-pthreads-mem-growth
  -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=2MB
  -sPTHREAD_POOL_SIZE=Module.firstWorkers -sPTHREAD_POOL_SIZE_STRICT=0)
