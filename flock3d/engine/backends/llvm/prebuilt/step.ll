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
  %32 = getelementptr i8, ptr %25, i64 88
  store i64 %31, ptr %32, align 8
  %33 = icmp eq i64 %28, 0
  br i1 %33, label %44, label %34
34:
  %35 = icmp sgt i64 %11, 0
  br i1 %35, label %36, label %40
36:
  %37 = getelementptr i8, ptr %25, i64 128
  %38 = getelementptr i8, ptr %25, i64 120
  %39 = shl nuw i64 %11, 3
  tail call void @llvm.memmove.p0.p0.i64(ptr align 8 %37, ptr align 8 %38, i64 %39, i1 false)
  br label %40
40:
  %41 = getelementptr i8, ptr %25, i64 112
  %42 = load i64, ptr %41, align 8
  %43 = getelementptr i8, ptr %25, i64 120
  store i64 %42, ptr %43, align 8
  br label %44
44:
  %45 = add nsw i64 %11, 2
  %46 = icmp eq i64 %45, 0
  br i1 %46, label %51, label %47
47:
  %48 = icmp ne i64 %28, -9223372036854775808
  %49 = icmp ne i64 %45, -1
  %50 = or i1 %49, %48
  br i1 %50, label %105, label %51
51:
  %52 = phi i64 [ 0, %44 ], [ %112, %105 ], [ 0, %47 ]
  %53 = getelementptr i64, ptr %25, i64 %11
  %54 = getelementptr i8, ptr %53, i64 128
  %55 = getelementptr i64, ptr %54, i64 %52
  %56 = load i64, ptr %55, align 8
  %57 = getelementptr i8, ptr %25, i64 112
  store i64 %56, ptr %57, align 8
  %58 = and i64 %31, 2147483647
  %59 = getelementptr i8, ptr %25, i64 96
  store i64 %58, ptr %59, align 8
  %60 = sitofp i64 %31 to double
  %61 = fmul double %8, %60
  %62 = fptrunc double %61 to float
  %63 = bitcast float %62 to i32
  %64 = sext i32 %63 to i64
  %65 = getelementptr i8, ptr %25, i64 104
  store i64 %64, ptr %65, align 8
  %66 = inttoptr i64 %56 to ptr
  %67 = icmp sgt i64 %24, 0
  %68 = icmp sgt i64 %15, 0
  %69 = and i1 %68, %67
  br i1 %69, label %70, label %113
70:
  %71 = shl i64 %18, 2
  br label %72
72:
  %73 = phi i64 [ %74, %97 ], [ 0, %70 ]
  %74 = add nuw nsw i64 %73, 1
  %75 = icmp slt i64 %74, %24
  %76 = shl i64 %73, 4
  br i1 %75, label %77, label %81
77:
  %78 = getelementptr i8, ptr %26, i64 %76
  %79 = getelementptr i8, ptr %78, i64 16
  %80 = load i64, ptr %79, align 8
  br label %81
81:
  %82 = phi i64 [ %80, %77 ], [ %18, %72 ]
  %83 = getelementptr i8, ptr %26, i64 %76
  %84 = getelementptr i8, ptr %83, i64 8
  %85 = load i64, ptr %84, align 8
  %86 = add nsw i64 %85, 7
  %87 = and i64 %86, -8
  %88 = icmp slt i64 %87, %82
  br i1 %88, label %89, label %97
89:
  %90 = sub i64 %82, %87
  %91 = icmp slt i64 %90, 1
  br i1 %91, label %97, label %92
92:
  %93 = shl i64 %86, 2
  %94 = and i64 %93, -32
  %95 = shl nuw i64 %90, 2
  %96 = getelementptr i8, ptr %66, i64 %94
  br label %99
97:
  %98 = icmp eq i64 %74, %24
  br i1 %98, label %113, label %72
99:
  %100 = phi i64 [ %103, %99 ], [ 0, %92 ]
  %101 = mul i64 %71, %100
  %102 = getelementptr i8, ptr %96, i64 %101
  tail call void @llvm.memset.p0.i64(ptr align 4 %102, i8 0, i64 %95, i1 false)
  %103 = add nuw nsw i64 %100, 1
  %104 = icmp eq i64 %15, %103
  br i1 %104, label %97, label %99
105:
  %106 = srem i64 %28, %45
  %107 = xor i64 %106, %45
  %108 = icmp slt i64 %107, 0
  %109 = icmp ne i64 %106, 0
  %110 = and i1 %109, %108
  %111 = select i1 %110, i64 %45, i64 0
  %112 = add i64 %111, %106
  br label %51
113:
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
  %7 = getelementptr i8, ptr %6, i64 72
  %8 = load i64, ptr %7, align 8
  %9 = getelementptr i8, ptr %6, i64 64
  store i64 %8, ptr %9, align 8
  ret i64 0
}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1 immarg)
