; Generated from kernels/step.py by `python -m kernels`. Do not edit.
define i64 @begin_step(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load double, ptr %7, align 8
  %9 = add i64 %0, 16
  %10 = inttoptr i64 %9 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = add i64 %0, 24
  %13 = inttoptr i64 %12 to ptr
  %14 = load i64, ptr %13, align 8
  %15 = freeze i64 %14
  %16 = add i64 %0, 32
  %17 = inttoptr i64 %16 to ptr
  %18 = load i64, ptr %17, align 8
  %19 = add i64 %0, 40
  %20 = inttoptr i64 %19 to ptr
  %21 = load i64, ptr %20, align 8
  %22 = add i64 %0, 48
  %23 = inttoptr i64 %22 to ptr
  %24 = load i64, ptr %23, align 8
  %25 = inttoptr i64 %5 to ptr
  %26 = inttoptr i64 %21 to ptr
  %27 = getelementptr i8, ptr %25, i64 8
  %28 = load i64, ptr %27, align 8
  %29 = add nsw i64 %28, 1
  store i64 %29, ptr %27, align 8
  %30 = load i64, ptr %25, align 8
  %31 = add nsw i64 %30, %28
  %32 = getelementptr i8, ptr %25, i64 104
  store i64 %31, ptr %32, align 8
  %33 = icmp eq i64 %28, 0
  br i1 %33, label %44, label %34
34:
  %35 = icmp sgt i64 %11, 0
  br i1 %35, label %36, label %40
36:
  %37 = getelementptr i8, ptr %25, i64 144
  %38 = getelementptr i8, ptr %25, i64 136
  %39 = shl nuw i64 %11, 3
  tail call void @llvm.memmove.p0.p0.i64(ptr align 8 %37, ptr align 8 %38, i64 %39, i1 false)
  br label %40
40:
  %41 = getelementptr i8, ptr %25, i64 128
  %42 = load i64, ptr %41, align 8
  %43 = getelementptr i8, ptr %25, i64 136
  store i64 %42, ptr %43, align 8
  br label %44
44:
  %45 = add nsw i64 %11, 2
  %46 = icmp eq i64 %45, 0
  br i1 %46, label %92, label %88
47:
  %48 = add nsw i64 %108, -1
  store i64 %48, ptr %107, align 8
  %49 = inttoptr i64 %97 to ptr
  %50 = icmp sgt i64 %24, 0
  %51 = icmp sgt i64 %15, 0
  %52 = and i1 %51, %50
  br i1 %52, label %53, label %118
53:
  %54 = shl i64 %18, 2
  br label %55
55:
  %56 = phi i64 [ %57, %80 ], [ 0, %53 ]
  %57 = add nuw nsw i64 %56, 1
  %58 = icmp slt i64 %57, %24
  %59 = shl i64 %56, 4
  br i1 %58, label %60, label %64
60:
  %61 = getelementptr i8, ptr %26, i64 %59
  %62 = getelementptr i8, ptr %61, i64 16
  %63 = load i64, ptr %62, align 8
  br label %64
64:
  %65 = phi i64 [ %63, %60 ], [ %18, %55 ]
  %66 = getelementptr i8, ptr %26, i64 %59
  %67 = getelementptr i8, ptr %66, i64 8
  %68 = load i64, ptr %67, align 8
  %69 = add nsw i64 %68, 7
  %70 = and i64 %69, -8
  %71 = icmp slt i64 %70, %65
  br i1 %71, label %72, label %80
72:
  %73 = sub i64 %65, %70
  %74 = icmp slt i64 %73, 1
  br i1 %74, label %80, label %75
75:
  %76 = shl i64 %69, 2
  %77 = and i64 %76, -32
  %78 = shl nuw i64 %73, 2
  %79 = getelementptr i8, ptr %49, i64 %77
  br label %82
80:
  %81 = icmp eq i64 %57, %24
  br i1 %81, label %118, label %55
82:
  %83 = phi i64 [ %86, %82 ], [ 0, %75 ]
  %84 = mul i64 %54, %83
  %85 = getelementptr i8, ptr %79, i64 %84
  tail call void @llvm.memset.p0.i64(ptr align 4 %85, i8 0, i64 %78, i1 false)
  %86 = add nuw nsw i64 %83, 1
  %87 = icmp eq i64 %15, %86
  br i1 %87, label %80, label %82
88:
  %89 = icmp ne i64 %28, -9223372036854775808
  %90 = icmp ne i64 %45, -1
  %91 = or i1 %90, %89
  br i1 %91, label %110, label %92
92:
  %93 = phi i64 [ 0, %44 ], [ %117, %110 ], [ 0, %88 ]
  %94 = getelementptr i64, ptr %25, i64 %11
  %95 = getelementptr i8, ptr %94, i64 144
  %96 = getelementptr i64, ptr %95, i64 %93
  %97 = load i64, ptr %96, align 8
  %98 = getelementptr i8, ptr %25, i64 128
  store i64 %97, ptr %98, align 8
  %99 = and i64 %31, 2147483647
  %100 = getelementptr i8, ptr %25, i64 112
  store i64 %99, ptr %100, align 8
  %101 = sitofp i64 %31 to double
  %102 = fmul double %8, %101
  %103 = fptrunc double %102 to float
  %104 = bitcast float %103 to i32
  %105 = sext i32 %104 to i64
  %106 = getelementptr i8, ptr %25, i64 120
  store i64 %105, ptr %106, align 8
  %107 = getelementptr i8, ptr %25, i64 72
  %108 = load i64, ptr %107, align 8
  %109 = icmp eq i64 %108, 0
  br i1 %109, label %118, label %47
110:
  %111 = srem i64 %28, %45
  %112 = xor i64 %111, %45
  %113 = icmp slt i64 %112, 0
  %114 = icmp ne i64 %111, 0
  %115 = and i1 %114, %113
  %116 = select i1 %115, i64 %45, i64 0
  %117 = add i64 %116, %111
  br label %92
118:
  ret i64 0
}
define i64 @choose_row(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = inttoptr i64 %5 to ptr
  %10 = inttoptr i64 %8 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = getelementptr i8, ptr %9, i64 8
  %13 = load i64, ptr %12, align 8
  %14 = add nsw i64 %13, -1
  %15 = getelementptr i8, ptr %10, i64 8
  %16 = load i64, ptr %15, align 8
  %17 = mul nsw i64 %14, %16
  %18 = add nsw i64 %17, %11
  %19 = getelementptr i8, ptr %10, i64 16
  store i64 %18, ptr %19, align 8
  ret i64 0
}
define i64 @check_faults(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = inttoptr i64 %5 to ptr
  %10 = icmp slt i64 %8, 1
  br i1 %10, label %23, label %11
11:
  %12 = phi i64 [ %18, %11 ], [ 0, %3 ]
  %13 = phi i64 [ %14, %11 ], [ 0, %3 ]
  %14 = add nuw nsw i64 %13, 1
  %15 = getelementptr i32, ptr %9, i64 %13
  %16 = load i32, ptr %15, align 4
  %17 = sext i32 %16 to i64
  %18 = or i64 %12, %17
  %19 = icmp eq i64 %8, %14
  br i1 %19, label %20, label %11
20:
  %21 = icmp eq i64 %18, 0
  %22 = select i1 %21, i64 0, i64 2
  br label %23
23:
  %24 = phi i64 [ 0, %3 ], [ %22, %20 ]
  ret i64 %24
}
define i64 @count_contacts(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = add i64 %0, 16
  %10 = inttoptr i64 %9 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = inttoptr i64 %5 to ptr
  %13 = icmp slt i64 %8, 1
  br i1 %13, label %24, label %14
14:
  %15 = phi i64 [ %22, %14 ], [ 0, %3 ]
  %16 = phi i64 [ %17, %14 ], [ 0, %3 ]
  %17 = add nuw nsw i64 %16, 1
  %18 = getelementptr i32, ptr %12, i64 %16
  %19 = load i32, ptr %18, align 4
  %20 = icmp sgt i32 %19, 0
  %21 = zext i1 %20 to i64
  %22 = add nuw nsw i64 %15, %21
  %23 = icmp eq i64 %8, %17
  br i1 %23, label %24, label %14
24:
  %25 = phi i64 [ 0, %3 ], [ %22, %14 ]
  %26 = inttoptr i64 %11 to ptr
  %27 = getelementptr i8, ptr %26, i64 16
  %28 = load i64, ptr %27, align 8
  %29 = add nsw i64 %28, %25
  store i64 %29, ptr %27, align 8
  ret i64 0
}
define i64 @adopt_sorted_index(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = inttoptr i64 %5 to ptr
  %7 = getelementptr i8, ptr %6, i64 88
  %8 = load i64, ptr %7, align 8
  %9 = getelementptr i8, ptr %6, i64 80
  store i64 %8, ptr %9, align 8
  ret i64 0
}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1 immarg)
