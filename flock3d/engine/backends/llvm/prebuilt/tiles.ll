; Generated from kernels/tiles.py by `python -m kernels`. Do not edit.
define i64 @run_prologues(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %0, 8
  %7 = inttoptr i64 %6 to ptr
  %8 = load i64, ptr %7, align 8
  %9 = add i64 %0, 16
  %10 = inttoptr i64 %9 to ptr
  %11 = load i64, ptr %10, align 8
  %12 = icmp slt i64 %8, 1
  br i1 %12, label %27, label %13
13:
  %14 = phi i64 [ %15, %13 ], [ 0, %3 ]
  %15 = add nuw nsw i64 %14, 1
  %16 = mul i64 %14, 24
  %17 = add i64 %16, %5
  %18 = inttoptr i64 %17 to ptr
  %19 = getelementptr inbounds nuw i8, ptr %18, i64 8
  %20 = load i64, ptr %19, align 1
  %21 = getelementptr inbounds nuw i8, ptr %18, i64 16
  %22 = load i64, ptr %21, align 1
  %23 = add nsw i64 %22, %11
  %24 = inttoptr i64 %20 to ptr
  %25 = tail call i64 %24(i64 %23)
  %26 = icmp eq i64 %8, %15
  br i1 %26, label %27, label %13
27:
  ret i64 0
}
define i64 @run_formulas(i64 %0, i64 %1, i64 %2) nounwind {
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
  %21 = add i64 %0, 48
  %22 = inttoptr i64 %21 to ptr
  %23 = load i64, ptr %22, align 8
  %24 = add i64 %0, 56
  %25 = inttoptr i64 %24 to ptr
  %26 = load i64, ptr %25, align 8
  %27 = add i64 %0, 64
  %28 = inttoptr i64 %27 to ptr
  %29 = load i64, ptr %28, align 8
  %30 = add i64 %0, 72
  %31 = inttoptr i64 %30 to ptr
  %32 = load i64, ptr %31, align 8
  %33 = inttoptr i64 %14 to ptr
  %34 = inttoptr i64 %17 to ptr
  %35 = mul nsw i64 %32, %1
  %36 = add nsw i64 %35, %26
  %37 = add nsw i64 %36, %32
  %38 = tail call i64 @llvm.smin.i64(i64 %29, i64 %37)
  %39 = inttoptr i64 %2 to ptr
  %40 = getelementptr i8, ptr %39, i64 136
  %41 = load i64, ptr %40, align 8
  %42 = inttoptr i64 %41 to ptr
  %43 = getelementptr i8, ptr %42, i64 96
  store i64 0, ptr %43, align 8
  %44 = getelementptr i8, ptr %39, i64 144
  %45 = load i64, ptr %44, align 8
  %46 = icmp slt i64 %45, 1
  br i1 %46, label %82, label %73
47:
  %48 = icmp slt i64 %84, 1
  %49 = icmp eq i64 %86, 0
  %50 = select i1 %48, i1 true, i1 %49
  %51 = icmp slt i64 %8, 1
  %52 = select i1 %50, i1 true, i1 %51
  br i1 %52, label %107, label %53
53:
  %54 = phi i64 [ %70, %69 ], [ %86, %47 ]
  %55 = phi i64 [ %71, %69 ], [ %36, %47 ]
  br label %56
56:
  %57 = phi i64 [ 0, %53 ], [ %58, %56 ]
  %58 = add nuw nsw i64 %57, 1
  %59 = mul i64 %57, 24
  %60 = add i64 %59, %5
  %61 = inttoptr i64 %60 to ptr
  %62 = load i64, ptr %61, align 1
  %63 = getelementptr inbounds nuw i8, ptr %61, i64 16
  %64 = load i64, ptr %63, align 1
  %65 = add nsw i64 %64, %11
  %66 = inttoptr i64 %62 to ptr
  %67 = tail call i64 %66(i64 %65, i64 %14, i64 %17, i64 %55, i64 %29, i64 %2)
  %68 = icmp eq i64 %8, %58
  br i1 %68, label %69, label %56
69:
  %70 = add nsw i64 %54, -1
  %71 = add i64 %55, 8
  %72 = icmp sgt i64 %54, 1
  br i1 %72, label %53, label %107
73:
  %74 = phi i64 [ %75, %73 ], [ 0, %3 ]
  %75 = add nuw nsw i64 %74, 1
  %76 = getelementptr i64, ptr %39, i64 %74
  %77 = getelementptr i8, ptr %76, i64 152
  %78 = load i64, ptr %77, align 8
  %79 = inttoptr i64 %78 to ptr
  %80 = getelementptr i8, ptr %79, i64 736
  store i64 0, ptr %80, align 8
  %81 = icmp eq i64 %45, %75
  br i1 %81, label %82, label %73
82:
  %83 = icmp slt i64 %20, 1
  %84 = sub i64 %38, %36
  %85 = add nuw i64 %84, 7
  %86 = lshr i64 %85, 3
  br i1 %83, label %47, label %87
87:
  %88 = icmp slt i64 %84, 1
  %89 = icmp eq i64 %86, 0
  %90 = select i1 %88, i1 true, i1 %89
  br i1 %90, label %47, label %91
91:
  %92 = phi i64 [ %105, %104 ], [ 0, %87 ]
  %93 = mul nsw i64 %92, %23
  %94 = add nsw i64 %93, %36
  br label %95
95:
  %96 = phi i64 [ %86, %91 ], [ %98, %95 ]
  %97 = phi i64 [ %94, %91 ], [ %99, %95 ]
  %98 = add nsw i64 %96, -1
  %99 = add i64 %97, 8
  %100 = getelementptr float, ptr %33, i64 %97
  %101 = load <8 x float>, ptr %100, align 4
  %102 = getelementptr float, ptr %34, i64 %97
  store volatile <8 x float> %101, ptr %102, align 4
  %103 = icmp sgt i64 %96, 1
  br i1 %103, label %95, label %104
104:
  %105 = add nuw nsw i64 %92, 1
  %106 = icmp eq i64 %105, %20
  br i1 %106, label %47, label %91
107:
  ret i64 0
}
declare i64 @llvm.smin.i64(i64, i64)
