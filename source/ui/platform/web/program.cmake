# petri.js and petri.wasm, which site/page.js starts.
target_link_options(petri PRIVATE
  # Above -O1 the link runs wasm-opt, and conda-forge pairs Emscripten 4 with one too old for it.
  -O1 -Wno-version-check
  -lembind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_RUNTIME_METHODS=callMain,FS,PThread -sFORCE_FILESYSTEM
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=96MB -sMAXIMUM_MEMORY=2GB -Wno-pthreads-mem-growth
  -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=2MB
  # The engines' helpers, two boards, and the queues that may have work at once: see site/threads.js.
  "-sPTHREAD_POOL_SIZE=Math.min(navigator.hardwareConcurrency,16)+11" -sPTHREAD_POOL_SIZE_STRICT=0)
