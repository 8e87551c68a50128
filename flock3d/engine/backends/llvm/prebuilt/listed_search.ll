; Generated from kernels/listed_search.py by `python -m kernels`. Do not edit.
declare <8 x float> @llvm.fabs.v8f32(<8 x float>)
declare float @llvm.fabs.f32(float)
declare <8 x float> @llvm.rint.v8f32(<8 x float>)
define i64 @search(i64 %0, i64 %1) nounwind {
  %3 = alloca [8 x i64], align 8
  %4 = inttoptr i64 %0 to ptr
  %5 = getelementptr i8, ptr %4, i64 736
  store i64 0, ptr %5, align 8
  %6 = getelementptr i8, ptr %4, i64 352
  %7 = load i64, ptr %6, align 8
  %8 = inttoptr i64 %7 to ptr
  %9 = load i64, ptr %8, align 8
  %10 = getelementptr i8, ptr %8, i64 48
  %11 = load i64, ptr %10, align 8
  %12 = getelementptr i8, ptr %8, i64 40
  %13 = load i64, ptr %12, align 8
  %14 = inttoptr i64 %13 to ptr
  %15 = load float, ptr %14, align 4
  %16 = getelementptr i8, ptr %14, i64 4
  %17 = load float, ptr %16, align 4
  %18 = getelementptr i8, ptr %14, i64 8
  %19 = load float, ptr %18, align 4
  %20 = load <8 x float>, ptr %4, align 8
  %21 = getelementptr i8, ptr %4, i64 32
  %22 = load <8 x float>, ptr %21, align 8
  %23 = getelementptr i8, ptr %4, i64 64
  %24 = load <8 x float>, ptr %23, align 8
  %25 = getelementptr i8, ptr %4, i64 128
  %26 = load <8 x float>, ptr %25, align 8
  %27 = getelementptr i8, ptr %4, i64 160
  %28 = load <8 x float>, ptr %27, align 8
  %29 = getelementptr i8, ptr %4, i64 192
  %30 = load <8 x float>, ptr %29, align 8
  %31 = getelementptr i8, ptr %4, i64 96
  %32 = load <8 x float>, ptr %31, align 8
  %33 = getelementptr i8, ptr %4, i64 224
  %34 = load float, ptr %33, align 8
  %35 = inttoptr i64 %1 to ptr
  %36 = getelementptr i8, ptr %4, i64 360
  %37 = load i32, ptr %36, align 8
  %38 = sext i32 %37 to i64
  %39 = getelementptr i32, ptr %35, i64 %38
  br label %89
40:
  %41 = inttoptr i64 %9 to ptr
  %42 = fcmp ogt <8 x float> %32, zeroinitializer
  %43 = select <8 x i1> %42, <8 x float> %32, <8 x float> zeroinitializer
  %44 = getelementptr i8, ptr %4, i64 800
  %45 = shl i64 %11, 3
  %46 = fcmp ogt float %15, 0.000000e+00
  %47 = insertelement <8 x float> poison, float %15, i64 0
  %48 = shufflevector <8 x float> %47, <8 x float> poison, <8 x i32> zeroinitializer
  %49 = insertelement <8 x float> poison, float %17, i64 0
  %50 = shufflevector <8 x float> %49, <8 x float> poison, <8 x i32> zeroinitializer
  %51 = insertelement <8 x float> poison, float %19, i64 0
  %52 = shufflevector <8 x float> %51, <8 x float> poison, <8 x i32> zeroinitializer
  %53 = fmul <8 x float> %43, %43
  %54 = fcmp ugt float %34, 1.000000e+00
  %55 = tail call float @llvm.fabs.f32(float %34)
  %56 = fneg float %34
  %57 = fmul float %55, %56
  %58 = insertelement <8 x float> poison, float %57, i64 0
  %59 = shufflevector <8 x float> %58, <8 x float> poison, <8 x i32> zeroinitializer
  br label %60
60:
  %61 = phi i64 [ %88, %79 ], [ 0, %40 ]
  br label %97
62:
  %63 = phi i64 [ %112, %108 ], [ %98, %97 ]
  %64 = icmp eq i64 %100, 8
  br i1 %64, label %65, label %97
65:
  %66 = icmp eq i64 %63, %11
  br i1 %66, label %179, label %113
67:
  %68 = getelementptr i32, ptr %35, i64 %118
  %69 = load i32, ptr %68, align 4
  %70 = sext i32 %69 to i64
  %71 = icmp eq i64 %63, %70
  br i1 %71, label %72, label %76
72:
  %73 = add nsw i64 %118, 1
  store i64 %73, ptr %117, align 8
  %74 = shl nuw i64 1, %115
  %75 = or i64 %74, %114
  br label %76
76:
  %77 = phi i64 [ %75, %72 ], [ %114, %67 ], [ %114, %113 ]
  %78 = icmp eq i64 %116, 8
  br i1 %78, label %124, label %113
79:
  %80 = phi i64 [ %178, %166 ], [ %165, %153 ]
  %81 = trunc i64 %63 to i32
  %82 = shl i64 %61, 3
  %83 = getelementptr i8, ptr %44, i64 %82
  store i32 %81, ptr %83, align 4
  %84 = trunc nuw nsw i64 %80 to i32
  %85 = getelementptr i8, ptr %83, i64 4
  store i32 %84, ptr %85, align 4
  %86 = icmp ne i64 %80, 0
  %87 = zext i1 %86 to i64
  %88 = add nuw nsw i64 %61, %87
  br label %60
89:
  %90 = phi i64 [ 0, %2 ], [ %91, %89 ]
  %91 = add nuw nsw i64 %90, 1
  %92 = getelementptr i32, ptr %39, i64 %90
  %93 = load i32, ptr %92, align 4
  %94 = sext i32 %93 to i64
  %95 = getelementptr i64, ptr %3, i64 %90
  store i64 %94, ptr %95, align 8
  %96 = icmp eq i64 %91, 8
  br i1 %96, label %40, label %89
97:
  %98 = phi i64 [ %11, %60 ], [ %63, %62 ]
  %99 = phi i64 [ 0, %60 ], [ %100, %62 ]
  %100 = add nuw nsw i64 %99, 1
  %101 = getelementptr i64, ptr %3, i64 %99
  %102 = load i64, ptr %101, align 8
  %103 = getelementptr i32, ptr %39, i64 %99
  %104 = getelementptr i8, ptr %103, i64 4
  %105 = load i32, ptr %104, align 4
  %106 = sext i32 %105 to i64
  %107 = icmp slt i64 %102, %106
  br i1 %107, label %108, label %62
108:
  %109 = getelementptr i32, ptr %35, i64 %102
  %110 = load i32, ptr %109, align 4
  %111 = sext i32 %110 to i64
  %112 = tail call i64 @llvm.smin.i64(i64 %98, i64 %111)
  br label %62
113:
  %114 = phi i64 [ %77, %76 ], [ 0, %65 ]
  %115 = phi i64 [ %116, %76 ], [ 0, %65 ]
  %116 = add nuw nsw i64 %115, 1
  %117 = getelementptr i64, ptr %3, i64 %115
  %118 = load i64, ptr %117, align 8
  %119 = getelementptr i32, ptr %39, i64 %115
  %120 = getelementptr i8, ptr %119, i64 4
  %121 = load i32, ptr %120, align 4
  %122 = sext i32 %121 to i64
  %123 = icmp slt i64 %118, %122
  br i1 %123, label %67, label %76
124:
  %125 = getelementptr float, ptr %41, i64 %63
  %126 = getelementptr i8, ptr %125, i64 %45
  %127 = load float, ptr %126, align 4
  %128 = getelementptr float, ptr %125, i64 %11
  %129 = load float, ptr %128, align 4
  %130 = load float, ptr %125, align 4
  %131 = insertelement <8 x float> poison, float %130, i64 0
  %132 = shufflevector <8 x float> %131, <8 x float> poison, <8 x i32> zeroinitializer
  %133 = fsub <8 x float> %132, %20
  %134 = insertelement <8 x float> poison, float %129, i64 0
  %135 = shufflevector <8 x float> %134, <8 x float> poison, <8 x i32> zeroinitializer
  %136 = fsub <8 x float> %135, %22
  %137 = insertelement <8 x float> poison, float %127, i64 0
  %138 = shufflevector <8 x float> %137, <8 x float> poison, <8 x i32> zeroinitializer
  %139 = fsub <8 x float> %138, %24
  br i1 %46, label %140, label %153
140:
  %141 = fdiv <8 x float> %133, %48
  %142 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %141)
  %143 = fmul <8 x float> %48, %142
  %144 = fsub <8 x float> %133, %143
  %145 = fdiv <8 x float> %136, %50
  %146 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %145)
  %147 = fmul <8 x float> %50, %146
  %148 = fsub <8 x float> %136, %147
  %149 = fdiv <8 x float> %139, %52
  %150 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %149)
  %151 = fmul <8 x float> %52, %150
  %152 = fsub <8 x float> %139, %151
  br label %153
153:
  %154 = phi <8 x float> [ %152, %140 ], [ %139, %124 ]
  %155 = phi <8 x float> [ %148, %140 ], [ %136, %124 ]
  %156 = phi <8 x float> [ %144, %140 ], [ %133, %124 ]
  %157 = fmul <8 x float> %156, %156
  %158 = fmul <8 x float> %155, %155
  %159 = fadd <8 x float> %158, %157
  %160 = fmul <8 x float> %154, %154
  %161 = fadd <8 x float> %160, %159
  %162 = fcmp olt <8 x float> %161, %53
  %163 = bitcast <8 x i1> %162 to i8
  %164 = zext i8 %163 to i64
  %165 = and i64 %77, %164
  br i1 %54, label %79, label %166
166:
  %167 = fmul <8 x float> %26, %156
  %168 = fmul <8 x float> %28, %155
  %169 = fadd <8 x float> %168, %167
  %170 = fmul <8 x float> %30, %154
  %171 = fadd <8 x float> %170, %169
  %172 = tail call <8 x float> @llvm.fabs.v8f32(<8 x float> %171)
  %173 = fmul <8 x float> %171, %172
  %174 = fmul <8 x float> %59, %161
  %175 = fcmp oge <8 x float> %173, %174
  %176 = bitcast <8 x i1> %175 to i8
  %177 = zext i8 %176 to i64
  %178 = and i64 %165, %177
  br label %79
179:
  %180 = trunc i64 %61 to i32
  %181 = getelementptr i8, ptr %4, i64 768
  store i32 %180, ptr %181, align 4
  ret i64 %61
}
declare i64 @llvm.smin.i64(i64, i64)
