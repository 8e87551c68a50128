; Generated from kernels/history.py by `python -m kernels`. Do not edit.
define i64 @choose_table(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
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
  %21 = inttoptr i64 %8 to ptr
  %22 = inttoptr i64 %11 to ptr
  %23 = icmp slt i64 %14, 1
  br i1 %23, label %39, label %24
24:
  %25 = phi i64 [ %34, %24 ], [ 0, %3 ]
  %26 = phi i64 [ %27, %24 ], [ 0, %3 ]
  %27 = add nuw nsw i64 %26, 1
  %28 = getelementptr i32, ptr %21, i64 %26
  %29 = load i32, ptr %28, align 4
  %30 = getelementptr i32, ptr %22, i64 %26
  %31 = load i32, ptr %30, align 4
  %32 = xor i32 %31, %29
  %33 = sext i32 %32 to i64
  %34 = or i64 %25, %33
  %35 = icmp eq i64 %14, %27
  br i1 %35, label %36, label %24
36:
  %37 = icmp eq i64 %34, 0
  %38 = select i1 %37, i64 %5, i64 %17
  br label %39
39:
  %40 = phi i64 [ %5, %3 ], [ %38, %36 ]
  %41 = inttoptr i64 %20 to ptr
  store i64 %40, ptr %41, align 8
  ret i64 0
}
define i64 @arrange(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = add i64 %0, 16
  %10 = inttoptr i64 %9 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = add i64 %0, 24
  %13 = inttoptr i64 %12 to ptr
  %14 = load i64, ptr %13, align 8
  %15 = add i64 %0, 48
  %16 = inttoptr i64 %15 to ptr
  %17 = load i64, ptr %16, align 8
  %18 = inttoptr i64 %8 to ptr
  %19 = inttoptr i64 %11 to ptr
  %20 = inttoptr i64 %14 to ptr
  %21 = icmp eq i64 %17, %5
  br i1 %21, label %62, label %22
22:
  %23 = inttoptr i64 %5 to ptr
  %24 = inttoptr i64 %17 to ptr
  %25 = add i64 %0, 40
  %26 = inttoptr i64 %25 to ptr
  %27 = load i64, ptr %26, align 8
  %28 = add i64 %0, 32
  %29 = inttoptr i64 %28 to ptr
  %30 = load i64, ptr %29, align 8
  %31 = mul nsw i64 %27, %1
  %32 = getelementptr i32, ptr %23, i64 %31
  %33 = getelementptr i32, ptr %24, i64 %31
  %34 = icmp slt i64 %30, 1
  br i1 %34, label %62, label %37
35:
  %36 = icmp eq i64 %30, %39
  br i1 %36, label %62, label %37
37:
  %38 = phi i64 [ %39, %35 ], [ 0, %22 ]
  %39 = add nuw nsw i64 %38, 1
  %40 = shl i64 %38, 4
  %41 = getelementptr i8, ptr %20, i64 %40
  %42 = load i64, ptr %41, align 8
  %43 = getelementptr i8, ptr %41, i64 8
  %44 = load i64, ptr %43, align 8
  %45 = sub i64 %44, %42
  %46 = icmp slt i64 %45, 1
  br i1 %46, label %35, label %47
47:
  %48 = phi i64 [ %50, %47 ], [ %45, %37 ]
  %49 = phi i64 [ %51, %47 ], [ %42, %37 ]
  %50 = add nsw i64 %48, -1
  %51 = add i64 %49, 1
  %52 = getelementptr i32, ptr %32, i64 %49
  %53 = load i32, ptr %52, align 4
  %54 = getelementptr i32, ptr %18, i64 %49
  %55 = load i32, ptr %54, align 4
  %56 = sext i32 %55 to i64
  %57 = getelementptr i32, ptr %19, i64 %56
  %58 = load i32, ptr %57, align 4
  %59 = sext i32 %58 to i64
  %60 = getelementptr i32, ptr %33, i64 %59
  store i32 %53, ptr %60, align 4
  %61 = icmp samesign ugt i64 %48, 1
  br i1 %61, label %47, label %35
62:
  ret i64 0
}
