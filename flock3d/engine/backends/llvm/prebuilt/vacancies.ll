; Generated from kernels/vacancies.py by `python -m kernels`. Do not edit.
define i64 @find_vacancies(i64 %0, i64 %1, i64 %2) nounwind {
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
  %33 = add i64 %0, 80
  %34 = inttoptr i64 %33 to ptr
  %35 = load i64, ptr %34, align 8
  %36 = add i64 %0, 88
  %37 = inttoptr i64 %36 to ptr
  %38 = load i64, ptr %37, align 8
  %39 = add i64 %0, 96
  %40 = inttoptr i64 %39 to ptr
  %41 = load i64, ptr %40, align 8
  %42 = inttoptr i64 %5 to ptr
  %43 = inttoptr i64 %8 to ptr
  %44 = inttoptr i64 %14 to ptr
  %45 = inttoptr i64 %23 to ptr
  %46 = inttoptr i64 %29 to ptr
  %47 = inttoptr i64 %32 to ptr
  %48 = inttoptr i64 %35 to ptr
  %49 = inttoptr i64 %38 to ptr
  %50 = inttoptr i64 %41 to ptr
  %51 = icmp slt i64 %17, 1
  br i1 %51, label %54, label %52
52:
  %53 = shl nuw i64 %17, 2
  tail call void @llvm.memset.p0.i64(ptr align 4 %46, i8 0, i64 %53, i1 false)
  br label %54
54:
  %55 = icmp slt i64 %11, 1
  br i1 %55, label %88, label %65
56:
  %57 = getelementptr i32, ptr %43, i64 %66
  %58 = load i32, ptr %57, align 4
  %59 = icmp sgt i32 %58, -1
  br i1 %59, label %60, label %63
60:
  %61 = zext nneg i32 %58 to i64
  %62 = getelementptr i32, ptr %46, i64 %61
  store i32 1, ptr %62, align 4
  br label %63
63:
  %64 = icmp eq i64 %11, %67
  br i1 %64, label %88, label %65
65:
  %66 = phi i64 [ %67, %63 ], [ 0, %54 ]
  %67 = add nuw nsw i64 %66, 1
  %68 = getelementptr i32, ptr %42, i64 %66
  %69 = load i32, ptr %68, align 4
  %70 = icmp eq i32 %69, 0
  br i1 %70, label %63, label %56
71:
  %72 = phi i64 [ %93, %92 ], [ %109, %99 ]
  %73 = icmp eq i64 %17, %95
  br i1 %73, label %74, label %92
74:
  %75 = phi i64 [ 0, %88 ], [ %72, %71 ]
  store i64 %75, ptr %48, align 8
  %76 = icmp slt i64 %26, 1
  br i1 %76, label %132, label %110
77:
  %78 = phi i64 [ 0, %110 ], [ %130, %120 ]
  %79 = trunc i64 %78 to i32
  %80 = getelementptr i32, ptr %49, i64 %113
  store i32 %79, ptr %80, align 4
  %81 = trunc i64 %111 to i32
  %82 = getelementptr i32, ptr %50, i64 %113
  store i32 %81, ptr %82, align 4
  %83 = load i32, ptr %115, align 4
  %84 = sext i32 %83 to i64
  %85 = add nsw i64 %112, %84
  %86 = add nuw nsw i64 %78, %111
  %87 = icmp eq i64 %26, %114
  br i1 %87, label %132, label %110
88:
  store float 0.000000e+00, ptr %47, align 4
  %89 = getelementptr float, ptr %47, i64 %20
  store float 0.000000e+00, ptr %89, align 4
  %90 = shl nsw i64 %20, 1
  %91 = getelementptr float, ptr %47, i64 %90
  store float 0.000000e+00, ptr %91, align 4
  br i1 %51, label %74, label %92
92:
  %93 = phi i64 [ %72, %71 ], [ 0, %88 ]
  %94 = phi i64 [ %95, %71 ], [ 0, %88 ]
  %95 = add nuw nsw i64 %94, 1
  %96 = getelementptr i32, ptr %46, i64 %94
  %97 = load i32, ptr %96, align 4
  %98 = icmp eq i32 %97, 0
  br i1 %98, label %99, label %71
99:
  %100 = getelementptr float, ptr %44, i64 %94
  %101 = getelementptr float, ptr %100, i64 %90
  %102 = load float, ptr %101, align 4
  %103 = getelementptr float, ptr %100, i64 %20
  %104 = load float, ptr %103, align 4
  %105 = load float, ptr %100, align 4
  %106 = getelementptr float, ptr %47, i64 %93
  store float %105, ptr %106, align 4
  %107 = getelementptr float, ptr %106, i64 %20
  store float %104, ptr %107, align 4
  %108 = getelementptr float, ptr %106, i64 %90
  store float %102, ptr %108, align 4
  %109 = add nsw i64 %93, 1
  br label %71
110:
  %111 = phi i64 [ %86, %77 ], [ 0, %74 ]
  %112 = phi i64 [ %85, %77 ], [ 0, %74 ]
  %113 = phi i64 [ %114, %77 ], [ 0, %74 ]
  %114 = add nuw nsw i64 %113, 1
  %115 = getelementptr i32, ptr %45, i64 %113
  %116 = load i32, ptr %115, align 4
  %117 = icmp slt i32 %116, 1
  br i1 %117, label %77, label %118
118:
  %119 = zext nneg i32 %116 to i64
  br label %120
120:
  %121 = phi i64 [ %130, %120 ], [ 0, %118 ]
  %122 = phi i64 [ %124, %120 ], [ %119, %118 ]
  %123 = phi i64 [ %125, %120 ], [ %112, %118 ]
  %124 = add nsw i64 %122, -1
  %125 = add i64 %123, 1
  %126 = getelementptr i32, ptr %46, i64 %123
  %127 = load i32, ptr %126, align 4
  %128 = icmp eq i32 %127, 0
  %129 = zext i1 %128 to i64
  %130 = add nuw nsw i64 %121, %129
  %131 = icmp samesign ugt i64 %122, 1
  br i1 %131, label %120, label %77
132:
  ret i64 0
}
define i64 @count_seekers(i64 %0, i64 %1, i64 %2) nounwind {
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
  %18 = inttoptr i64 %5 to ptr
  %19 = inttoptr i64 %8 to ptr
  %20 = sub i64 %14, %11
  %21 = icmp slt i64 %20, 1
  br i1 %21, label %48, label %22
22:
  %23 = add i64 %0, 40
  %24 = inttoptr i64 %23 to ptr
  %25 = load double, ptr %24, align 8
  %26 = add i64 %0, 32
  %27 = inttoptr i64 %26 to ptr
  %28 = load i64, ptr %27, align 8
  %29 = sitofp i64 %28 to double
  %30 = fmul double %25, %29
  %31 = fptrunc double %30 to float
  br label %32
32:
  %33 = phi i64 [ 0, %22 ], [ %46, %32 ]
  %34 = phi i64 [ %11, %22 ], [ %37, %32 ]
  %35 = phi i64 [ %20, %22 ], [ %36, %32 ]
  %36 = add nsw i64 %35, -1
  %37 = add i64 %34, 1
  %38 = getelementptr i32, ptr %18, i64 %34
  %39 = load i32, ptr %38, align 4
  %40 = getelementptr float, ptr %19, i64 %34
  %41 = load float, ptr %40, align 4
  %42 = icmp eq i32 %39, 0
  %43 = fcmp ole float %41, %31
  %44 = and i1 %42, %43
  %45 = zext i1 %44 to i64
  %46 = add nuw nsw i64 %33, %45
  %47 = icmp samesign ugt i64 %35, 1
  br i1 %47, label %32, label %48
48:
  %49 = phi i64 [ 0, %3 ], [ %46, %32 ]
  %50 = inttoptr i64 %17 to ptr
  store i64 %49, ptr %50, align 8
  ret i64 0
}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
