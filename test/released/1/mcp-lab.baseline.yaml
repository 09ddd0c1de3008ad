# What the client is expected to do. "mcp-lab run --update-baseline" rewrites this file,
# and keeps comments and each entry's "reason" and "flaky".

formatVersion: 1
judge: 2
platform: linux
clients:
  example:
    results/multiple-blocks:
      stdio: { status: supported, hash: a661e0e475b9 }
    results/size:
      stdio: { status: supported, limit: 1000000, hash: 95c3dd72efad }
    results/structured-only:
      stdio: { status: unsupported, hash: "913644471714", reason: The example prints text blocks only. }
    tools/call:
      stdio: { status: supported, hash: 057debfcc18c }
    tools/pagination:
      stdio: { status: supported, hash: 73633215fabf }
