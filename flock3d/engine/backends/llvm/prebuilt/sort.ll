; Generated from kernels/sort.py by `python -m kernels`. Do not edit.
define i64 @read_points(i64 %0, i64 %1, i64 %2) nounwind {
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
  %18 = inttoptr i64 %5 to ptr
  %19 = inttoptr i64 %14 to ptr
  %20 = add nsw i64 %1, 1
  %21 = mul nsw i64 %17, %20
  %22 = tail call i64 @llvm.smin.i64(i64 %11, i64 %21)
  %23 = mul nsw i64 %17, %1
  %24 = sub i64 %22, %23
  %25 = icmp slt i64 %24, 1
  br i1 %25, label %46, label %32
26:
  %27 = add nsw i64 %34, -1
  %28 = add i64 %33, 1
  %29 = trunc i64 %33 to i32
  %30 = getelementptr i8, ptr %37, i64 12
  store i32 %29, ptr %30, align 4
  %31 = icmp sgt i64 %34, 1
  br i1 %31, label %32, label %46
32:
  %33 = phi i64 [ %28, %26 ], [ %23, %3 ]
  %34 = phi i64 [ %27, %26 ], [ %24, %3 ]
  %35 = getelementptr float, ptr %18, i64 %33
  %36 = shl i64 %33, 4
  %37 = getelementptr i8, ptr %19, i64 %36
  br label %38
38:
  %39 = phi i64 [ 0, %32 ], [ %40, %38 ]
  %40 = add nuw nsw i64 %39, 1
  %41 = mul nsw i64 %39, %8
  %42 = getelementptr float, ptr %35, i64 %41
  %43 = load float, ptr %42, align 4
  %44 = getelementptr float, ptr %37, i64 %39
  store float %43, ptr %44, align 4
  %45 = icmp eq i64 %40, 3
  br i1 %45, label %26, label %38
46:
  ret i64 0
}
define i64 @split_block(i64 %0, i64 %1, i64 %2) nounwind {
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
  %18 = inttoptr i64 %5 to ptr
  %19 = inttoptr i64 %17 to ptr
  %20 = mul nsw i64 %11, %1
  %21 = add nsw i64 %1, 1
  %22 = mul nsw i64 %11, %21
  %23 = tail call i64 @llvm.smin.i64(i64 %8, i64 %22)
  %24 = icmp sgt i64 %11, %14
  %25 = sub i64 %23, %20
  br i1 %24, label %26, label %31
26:
  %27 = icmp sgt i64 %25, 0
  br label %28
28:
  %29 = phi i64 [ %200, %199 ], [ %11, %26 ]
  %30 = icmp eq i64 %29, 0
  br i1 %30, label %213, label %33
31:
  %32 = icmp slt i64 %25, 1
  br i1 %32, label %213, label %202
33:
  %34 = icmp sgt i64 %29, 0
  %35 = xor i1 %27, %34
  br i1 %35, label %45, label %36
36:
  %37 = srem i64 %25, %29
  %38 = sub nsw i64 0, %37
  %39 = select i1 %27, i64 %37, i64 %38
  %40 = icmp sgt i64 %39, 0
  %41 = sdiv i64 %25, %29
  %42 = zext i1 %40 to i64
  %43 = add i64 %41, %42
  %44 = icmp sgt i64 %43, 0
  br i1 %44, label %47, label %45
45:
  %46 = ashr i64 %29, 1
  br label %199
47:
  %48 = ashr i64 %29, 1
  %49 = icmp sgt i64 %48, 0
  br label %50
50:
  %51 = phi i64 [ %43, %47 ], [ %53, %197 ]
  %52 = phi i64 [ %20, %47 ], [ %54, %197 ]
  %53 = add nsw i64 %51, -1
  %54 = add i64 %52, %29
  %55 = add nsw i64 %52, %48
  %56 = tail call i64 @llvm.smin.i64(i64 %8, i64 %54)
  %57 = shl i64 %56, 4
  %58 = getelementptr i8, ptr %18, i64 %57
  %59 = getelementptr i8, ptr %58, i64 -16
  %60 = icmp slt i64 %52, %56
  %61 = sub nsw i64 %56, %52
  %62 = sdiv i64 %61, 12
  %63 = srem i64 %61, 12
  %64 = ashr i64 %63, 63
  %65 = add nsw i64 %64, %62
  %66 = tail call i64 @llvm.smax.i64(i64 %65, i64 1)
  br i1 %60, label %67, label %94
67:
  %68 = phi float [ %92, %87 ], [ -1.000000e+00, %50 ]
  %69 = phi i64 [ %91, %87 ], [ 0, %50 ]
  %70 = phi i64 [ %88, %87 ], [ 0, %50 ]
  %71 = getelementptr float, ptr %59, i64 %70
  %72 = load float, ptr %71, align 4
  %73 = getelementptr float, ptr %18, i64 %70
  br label %74
74:
  %75 = phi float [ %82, %74 ], [ %72, %67 ]
  %76 = phi float [ %84, %74 ], [ %72, %67 ]
  %77 = phi i64 [ %85, %74 ], [ %52, %67 ]
  %78 = shl i64 %77, 4
  %79 = getelementptr i8, ptr %73, i64 %78
  %80 = load float, ptr %79, align 4
  %81 = fcmp olt float %80, %75
  %82 = select i1 %81, float %80, float %75
  %83 = fcmp ogt float %80, %76
  %84 = select i1 %83, float %80, float %76
  %85 = add nsw i64 %77, %66
  %86 = icmp slt i64 %85, %56
  br i1 %86, label %74, label %87
87:
  %88 = add nuw nsw i64 %70, 1
  %89 = fsub float %84, %82
  %90 = fcmp ogt float %89, %68
  %91 = select i1 %90, i64 %70, i64 %69
  %92 = select i1 %90, float %89, float %68
  %93 = icmp eq i64 %88, 3
  br i1 %93, label %164, label %67
94:
  %95 = phi float [ %104, %94 ], [ -1.000000e+00, %50 ]
  %96 = phi i64 [ %103, %94 ], [ 0, %50 ]
  %97 = phi i64 [ %98, %94 ], [ 0, %50 ]
  %98 = add nuw nsw i64 %97, 1
  %99 = getelementptr float, ptr %59, i64 %97
  %100 = load float, ptr %99, align 4
  %101 = fsub float %100, %100
  %102 = fcmp ogt float %101, %95
  %103 = select i1 %102, i64 %97, i64 %96
  %104 = select i1 %102, float %101, float %95
  %105 = icmp eq i64 %98, 3
  br i1 %105, label %164, label %94
106:
  %107 = phi i64 [ %160, %158 ], [ %52, %164 ]
  %108 = phi i64 [ %159, %158 ], [ %56, %164 ]
  %109 = shl i64 %107, 4
  %110 = getelementptr i8, ptr %166, i64 %109
  %111 = load float, ptr %110, align 4
  %112 = add nsw i64 %108, %107
  %113 = shl i64 %112, 3
  %114 = and i64 %113, -16
  %115 = getelementptr i8, ptr %166, i64 %114
  %116 = load float, ptr %115, align 4
  %117 = shl i64 %108, 4
  %118 = getelementptr i8, ptr %166, i64 %117
  %119 = getelementptr i8, ptr %118, i64 -16
  %120 = load float, ptr %119, align 4
  %121 = fcmp olt float %116, %111
  %122 = select i1 %121, float %116, float %111
  %123 = fcmp ogt float %116, %111
  %124 = select i1 %123, float %116, float %111
  %125 = fcmp olt float %120, %124
  %126 = select i1 %125, float %120, float %124
  %127 = fcmp ogt float %126, %122
  %128 = select i1 %127, float %126, float %122
  %129 = sub i64 %108, %107
  %130 = tail call i64 @llvm.smax.i64(i64 %129, i64 0)
  %131 = icmp slt i64 %129, 1
  br i1 %131, label %193, label %169
132:
  %133 = phi i64 [ %152, %132 ], [ %107, %191 ]
  %134 = phi i64 [ %137, %132 ], [ %107, %191 ]
  %135 = phi i64 [ %136, %132 ], [ %130, %191 ]
  %136 = add nsw i64 %135, -1
  %137 = add i64 %134, 1
  %138 = shl i64 %134, 4
  %139 = getelementptr i8, ptr %166, i64 %138
  %140 = load float, ptr %139, align 4
  %141 = getelementptr i8, ptr %18, i64 %138
  %142 = load i64, ptr %141, align 8
  %143 = getelementptr i8, ptr %141, i64 8
  %144 = load i64, ptr %143, align 8
  %145 = shl i64 %133, 4
  %146 = getelementptr i8, ptr %18, i64 %145
  %147 = load i64, ptr %146, align 8
  %148 = getelementptr i8, ptr %146, i64 8
  %149 = load i64, ptr %148, align 8
  store i64 %147, ptr %141, align 8
  store i64 %149, ptr %143, align 8
  store i64 %142, ptr %146, align 8
  store i64 %144, ptr %148, align 8
  %150 = fcmp ole float %140, %128
  %151 = zext i1 %150 to i64
  %152 = add nsw i64 %133, %151
  %153 = icmp samesign ugt i64 %135, 1
  br i1 %153, label %132, label %193
154:
  %155 = icmp sgt i64 %189, %55
  %156 = select i1 %155, i64 %189, i64 %108
  %157 = select i1 %155, i64 %107, i64 %189
  br label %158
158:
  %159 = phi i64 [ %108, %193 ], [ %156, %154 ]
  %160 = phi i64 [ %196, %193 ], [ %157, %154 ]
  %161 = icmp slt i64 %160, %55
  %162 = icmp slt i64 %55, %159
  %163 = select i1 %161, i1 %162, i1 false
  br i1 %163, label %106, label %197
164:
  %165 = phi i64 [ %91, %87 ], [ %103, %94 ]
  %166 = getelementptr float, ptr %18, i64 %165
  %167 = icmp slt i64 %55, %56
  %168 = select i1 %49, i1 %167, i1 false
  br i1 %168, label %106, label %197
169:
  %170 = phi i64 [ %189, %169 ], [ %107, %106 ]
  %171 = phi i64 [ %173, %169 ], [ %130, %106 ]
  %172 = phi i64 [ %174, %169 ], [ %107, %106 ]
  %173 = add nsw i64 %171, -1
  %174 = add i64 %172, 1
  %175 = shl i64 %172, 4
  %176 = getelementptr i8, ptr %166, i64 %175
  %177 = load float, ptr %176, align 4
  %178 = getelementptr i8, ptr %18, i64 %175
  %179 = load i64, ptr %178, align 8
  %180 = getelementptr i8, ptr %178, i64 8
  %181 = load i64, ptr %180, align 8
  %182 = shl i64 %170, 4
  %183 = getelementptr i8, ptr %18, i64 %182
  %184 = load i64, ptr %183, align 8
  %185 = getelementptr i8, ptr %183, i64 8
  %186 = load i64, ptr %185, align 8
  store i64 %184, ptr %178, align 8
  store i64 %186, ptr %180, align 8
  store i64 %179, ptr %183, align 8
  store i64 %181, ptr %185, align 8
  %187 = fcmp olt float %177, %128
  %188 = zext i1 %187 to i64
  %189 = add nsw i64 %170, %188
  %190 = icmp samesign ugt i64 %171, 1
  br i1 %190, label %169, label %191
191:
  %192 = icmp eq i64 %189, %107
  br i1 %192, label %132, label %154
193:
  %194 = phi i64 [ %107, %106 ], [ %152, %132 ]
  %195 = add nsw i64 %107, 1
  %196 = tail call i64 @llvm.smax.i64(i64 %195, i64 %194)
  br label %158
197:
  %198 = icmp sgt i64 %51, 1
  br i1 %198, label %50, label %199
199:
  %200 = phi i64 [ %46, %45 ], [ %48, %197 ]
  %201 = icmp sgt i64 %200, %14
  br i1 %201, label %28, label %31
202:
  %203 = phi i64 [ %205, %202 ], [ %25, %31 ]
  %204 = phi i64 [ %206, %202 ], [ %20, %31 ]
  %205 = add nsw i64 %203, -1
  %206 = add i64 %204, 1
  %207 = shl i64 %204, 4
  %208 = getelementptr i8, ptr %18, i64 %207
  %209 = getelementptr i8, ptr %208, i64 12
  %210 = load i32, ptr %209, align 4
  %211 = getelementptr i32, ptr %19, i64 %204
  store i32 %210, ptr %211, align 4
  %212 = icmp samesign ugt i64 %203, 1
  br i1 %212, label %202, label %213
213:
  ret i64 0
}
define i64 @permute(i64 %0, i64 %1, i64 %2) nounwind {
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
  %15 = inttoptr i64 %5 to ptr
  %16 = inttoptr i64 %14 to ptr
  %17 = mul nsw i64 %8, %1
  %18 = getelementptr i32, ptr %15, i64 %17
  %19 = inttoptr i64 %2 to ptr
  %20 = getelementptr i8, ptr %19, i64 128
  %21 = load i64, ptr %20, align 8
  %22 = inttoptr i64 %21 to ptr
  %23 = icmp slt i64 %11, 1
  br i1 %23, label %41, label %24
24:
  %25 = phi i64 [ %26, %24 ], [ 0, %3 ]
  %26 = add nuw nsw i64 %25, 1
  %27 = getelementptr i32, ptr %18, i64 %25
  %28 = load i32, ptr %27, align 4
  %29 = getelementptr i32, ptr %22, i64 %25
  store i32 %28, ptr %29, align 4
  %30 = icmp eq i64 %11, %26
  br i1 %30, label %31, label %24
31:
  %32 = phi i64 [ %33, %31 ], [ 0, %24 ]
  %33 = add nuw nsw i64 %32, 1
  %34 = getelementptr i32, ptr %16, i64 %32
  %35 = load i32, ptr %34, align 4
  %36 = sext i32 %35 to i64
  %37 = getelementptr i32, ptr %22, i64 %36
  %38 = load i32, ptr %37, align 4
  %39 = getelementptr i32, ptr %18, i64 %32
  store i32 %38, ptr %39, align 4
  %40 = icmp eq i64 %11, %33
  br i1 %40, label %41, label %31
41:
  ret i64 0
}
define i64 @index_ranks(i64 %0, i64 %1, i64 %2) nounwind {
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
  %15 = inttoptr i64 %5 to ptr
  %16 = inttoptr i64 %14 to ptr
  %17 = sub i64 %11, %8
  %18 = icmp slt i64 %17, 1
  br i1 %18, label %30, label %19
19:
  %20 = phi i64 [ %23, %19 ], [ %8, %3 ]
  %21 = phi i64 [ %22, %19 ], [ %17, %3 ]
  %22 = add nsw i64 %21, -1
  %23 = add i64 %20, 1
  %24 = getelementptr i32, ptr %15, i64 %20
  %25 = load i32, ptr %24, align 4
  %26 = sext i32 %25 to i64
  %27 = trunc i64 %20 to i32
  %28 = getelementptr i32, ptr %16, i64 %26
  store i32 %27, ptr %28, align 4
  %29 = icmp samesign ugt i64 %21, 1
  br i1 %29, label %19, label %30
30:
  ret i64 0
}
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
