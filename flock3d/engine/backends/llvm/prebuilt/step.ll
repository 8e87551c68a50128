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
  %15 = add i64 %0, 32
  %16 = inttoptr i64 %15 to ptr
  %17 = load i64, ptr %16, align 8
  %18 = add i64 %0, 40
  %19 = inttoptr i64 %18 to ptr
  %20 = load i64, ptr %19, align 8
  %21 = inttoptr i64 %5 to ptr
  %22 = getelementptr i8, ptr %21, i64 8
  %23 = load i64, ptr %22, align 8
  %24 = add nsw i64 %23, 1
  store i64 %24, ptr %22, align 8
  %25 = load i64, ptr %21, align 8
  %26 = add nsw i64 %25, %23
  %27 = getelementptr i8, ptr %21, i64 56
  store i64 %26, ptr %27, align 8
  %28 = icmp eq i64 %23, 0
  br i1 %28, label %39, label %29
29:
  %30 = icmp sgt i64 %11, 0
  br i1 %30, label %31, label %35
31:
  %32 = getelementptr i8, ptr %21, i64 96
  %33 = getelementptr i8, ptr %21, i64 88
  %34 = shl nuw i64 %11, 3
  tail call void @llvm.memmove.p0.p0.i64(ptr align 8 %32, ptr align 8 %33, i64 %34, i1 false)
  br label %35
35:
  %36 = getelementptr i8, ptr %21, i64 80
  %37 = load i64, ptr %36, align 8
  %38 = getelementptr i8, ptr %21, i64 88
  store i64 %37, ptr %38, align 8
  br label %39
39:
  %40 = add nsw i64 %11, 2
  %41 = icmp eq i64 %40, 0
  br i1 %41, label %46, label %42
42:
  %43 = icmp ne i64 %23, -9223372036854775808
  %44 = icmp ne i64 %40, -1
  %45 = or i1 %44, %43
  br i1 %45, label %77, label %46
46:
  %47 = phi i64 [ 0, %39 ], [ %84, %77 ], [ 0, %42 ]
  %48 = getelementptr i64, ptr %21, i64 %11
  %49 = getelementptr i8, ptr %48, i64 96
  %50 = getelementptr i64, ptr %49, i64 %47
  %51 = load i64, ptr %50, align 8
  %52 = getelementptr i8, ptr %21, i64 80
  store i64 %51, ptr %52, align 8
  %53 = and i64 %26, 2147483647
  %54 = getelementptr i8, ptr %21, i64 64
  store i64 %53, ptr %54, align 8
  %55 = sitofp i64 %26 to double
  %56 = fmul double %8, %55
  %57 = fptrunc double %56 to float
  %58 = bitcast float %57 to i32
  %59 = sext i32 %58 to i64
  %60 = getelementptr i8, ptr %21, i64 72
  store i64 %59, ptr %60, align 8
  %61 = inttoptr i64 %51 to ptr
  %62 = icmp slt i64 %14, 1
  br i1 %62, label %85, label %63
63:
  %64 = sub i64 %17, %20
  %65 = icmp slt i64 %64, 1
  br i1 %65, label %85, label %66
66:
  %67 = shl i64 %20, 2
  %68 = shl i64 %17, 2
  %69 = shl nuw i64 %64, 2
  %70 = getelementptr i8, ptr %61, i64 %67
  br label %71
71:
  %72 = phi i64 [ %75, %71 ], [ 0, %66 ]
  %73 = mul i64 %68, %72
  %74 = getelementptr i8, ptr %70, i64 %73
  tail call void @llvm.memset.p0.i64(ptr align 4 %74, i8 0, i64 %69, i1 false)
  %75 = add nuw nsw i64 %72, 1
  %76 = icmp eq i64 %75, %14
  br i1 %76, label %85, label %71
77:
  %78 = srem i64 %23, %40
  %79 = xor i64 %78, %40
  %80 = icmp slt i64 %79, 0
  %81 = icmp ne i64 %78, 0
  %82 = and i1 %81, %80
  %83 = select i1 %82, i64 %40, i64 0
  %84 = add i64 %83, %78
  br label %46
85:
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
  %7 = getelementptr i8, ptr %6, i64 40
  %8 = load i64, ptr %7, align 8
  %9 = getelementptr i8, ptr %6, i64 32
  store i64 %8, ptr %9, align 8
  ret i64 0
}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1 immarg)
