; Generated from kernels/tree.py by `python -m kernels`. Do not edit.
declare <8 x float> @llvm.rint.v8f32(<8 x float>)
declare float @llvm.fabs.f32(float)
declare float @llvm.rint.f32(float)
define i64 @fit_boxes(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = inttoptr i64 %5 to ptr
  %7 = load i64, ptr %6, align 8
  %8 = inttoptr i64 %7 to ptr
  %9 = getelementptr i8, ptr %6, i64 48
  %10 = load i64, ptr %9, align 8
  %11 = mul nsw i64 %10, %1
  %12 = getelementptr float, ptr %8, i64 %11
  %13 = getelementptr i8, ptr %6, i64 40
  %14 = load i64, ptr %13, align 8
  %15 = inttoptr i64 %14 to ptr
  %16 = getelementptr float, ptr %15, i64 %1
  %17 = load float, ptr %16, align 4
  %18 = getelementptr i8, ptr %6, i64 64
  %19 = load i64, ptr %18, align 8
  %20 = icmp slt i64 %19, 1
  br i1 %20, label %188, label %21
21:
  %22 = getelementptr i8, ptr %6, i64 56
  %23 = load i64, ptr %22, align 8
  %24 = getelementptr i8, ptr %6, i64 32
  %25 = mul nsw i64 %23, %1
  %26 = add nsw i64 %1, 3
  %27 = mul nsw i64 %23, %26
  %28 = fcmp ogt float %17, 0.000000e+00
  %29 = insertelement <8 x float> poison, float %17, i64 0
  %30 = shufflevector <8 x float> %29, <8 x float> poison, <8 x i32> zeroinitializer
  br label %33
31:
  %32 = icmp eq i64 %35, %19
  br i1 %32, label %188, label %33
33:
  %34 = phi i64 [ 0, %21 ], [ %35, %31 ]
  %35 = add nuw nsw i64 %34, 1
  %36 = shl i64 %34, 5
  %37 = getelementptr i8, ptr %6, i64 %36
  %38 = getelementptr i8, ptr %37, i64 72
  %39 = getelementptr i8, ptr %37, i64 80
  %40 = load i64, ptr %39, align 8
  %41 = getelementptr i8, ptr %37, i64 96
  %42 = load i64, ptr %41, align 8
  %43 = load i64, ptr %38, align 8
  %44 = load i64, ptr %24, align 8
  %45 = getelementptr i8, ptr %37, i64 88
  %46 = load i64, ptr %45, align 8
  %47 = shl nsw i64 %46, 2
  %48 = add nsw i64 %47, %44
  %49 = inttoptr i64 %48 to ptr
  %50 = getelementptr float, ptr %49, i64 %25
  %51 = getelementptr float, ptr %49, i64 %27
  %52 = sub i64 %40, %43
  %53 = add nuw i64 %52, 7
  %54 = lshr i64 %53, 3
  %55 = icmp slt i64 %52, 1
  %56 = icmp eq i64 %54, 0
  %57 = select i1 %55, i1 true, i1 %56
  br i1 %57, label %107, label %157
58:
  %59 = fdiv <8 x float> %167, %30
  %60 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %59)
  %61 = fmul <8 x float> %30, %60
  %62 = fsub <8 x float> %167, %61
  br label %63
63:
  %64 = phi <8 x float> [ %62, %58 ], [ %167, %157 ]
  %65 = sub nsw i64 %40, %159
  %66 = trunc i64 %65 to i32
  %67 = insertelement <8 x i32> poison, i32 %66, i64 0
  %68 = shufflevector <8 x i32> %67, <8 x i32> poison, <8 x i32> zeroinitializer
  %69 = icmp sgt <8 x i32> %68, <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %70 = select <8 x i1> %69, <8 x float> %64, <8 x float> zeroinitializer
  %71 = fsub <8 x float> zeroinitializer, %70
  %72 = shufflevector <8 x float> %71, <8 x float> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %73 = fcmp olt <8 x float> %71, %72
  %74 = select <8 x i1> %73, <8 x float> %72, <8 x float> %71
  %75 = shufflevector <8 x float> %74, <8 x float> poison, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>
  %76 = fcmp olt <8 x float> %74, %75
  %77 = select <8 x i1> %76, <8 x float> %75, <8 x float> %74
  %78 = shufflevector <8 x float> %77, <8 x float> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %79 = fcmp olt <8 x float> %77, %78
  %80 = select <8 x i1> %79, <8 x float> %78, <8 x float> %77
  %81 = extractelement <8 x float> %80, i64 0
  %82 = shufflevector <8 x float> %70, <8 x float> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %83 = fcmp olt <8 x float> %70, %82
  %84 = select <8 x i1> %83, <8 x float> %82, <8 x float> %70
  %85 = shufflevector <8 x float> %84, <8 x float> poison, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>
  %86 = fcmp olt <8 x float> %84, %85
  %87 = select <8 x i1> %86, <8 x float> %85, <8 x float> %84
  %88 = shufflevector <8 x float> %87, <8 x float> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %89 = fcmp olt <8 x float> %87, %88
  %90 = select <8 x i1> %89, <8 x float> %88, <8 x float> %87
  %91 = extractelement <8 x float> %90, i64 0
  %92 = tail call float @llvm.fabs.f32(float %165)
  %93 = fadd float %92, %91
  %94 = fadd float %93, %81
  %95 = fadd float %17, %94
  %96 = fmul float %95, 0x3EB0C6F7A0000000
  %97 = fsub float %91, %81
  %98 = fmul float %97, 5.000000e-01
  %99 = fadd float %165, %98
  %100 = fadd float %91, %81
  %101 = fmul float %100, 5.000000e-01
  %102 = fadd float %101, %96
  %103 = getelementptr float, ptr %50, i64 %158
  store float %99, ptr %103, align 4
  %104 = getelementptr float, ptr %51, i64 %158
  store float %102, ptr %104, align 4
  %105 = add nsw i64 %158, 1
  %106 = icmp samesign ugt i64 %160, 1
  br i1 %106, label %157, label %107
107:
  %108 = phi i64 [ %42, %33 ], [ %105, %63 ]
  %109 = sub nsw i64 %108, %42
  br label %110
110:
  %111 = phi i64 [ %42, %107 ], [ %118, %124 ]
  %112 = phi i64 [ %109, %107 ], [ %122, %124 ]
  %113 = add nsw i64 %112, %111
  %114 = shl nsw i64 %111, 1
  %115 = sub i64 %114, %113
  %116 = icmp slt i64 %115, 1
  br i1 %116, label %117, label %168
117:
  %118 = ashr i64 %111, 1
  %119 = icmp eq i64 %118, 0
  br i1 %119, label %31, label %120
120:
  %121 = add nsw i64 %112, 1
  %122 = ashr i64 %121, 1
  %123 = icmp slt i64 %122, 1
  br i1 %123, label %124, label %176
124:
  br label %110
125:
  %126 = fdiv float %187, %17
  %127 = tail call float @llvm.rint.f32(float %126)
  %128 = fmul float %17, %127
  %129 = fsub float %187, %128
  br label %130
130:
  %131 = phi float [ %129, %125 ], [ %187, %176 ]
  %132 = getelementptr float, ptr %51, i64 %181
  %133 = load float, ptr %132, align 4
  %134 = fneg float %133
  %135 = getelementptr float, ptr %51, i64 %182
  %136 = load float, ptr %135, align 4
  %137 = fsub float %131, %136
  %138 = fcmp olt float %137, %134
  %139 = select i1 %138, float %137, float %134
  %140 = fadd float %131, %136
  %141 = fcmp ogt float %140, %133
  %142 = select i1 %141, float %140, float %133
  %143 = tail call float @llvm.fabs.f32(float %186)
  %144 = fadd float %143, %142
  %145 = fsub float %144, %139
  %146 = fadd float %17, %145
  %147 = fmul float %146, 0x3EB0C6F7A0000000
  %148 = fadd float %139, %142
  %149 = fmul float %148, 5.000000e-01
  %150 = fadd float %186, %149
  %151 = fsub float %142, %139
  %152 = fmul float %151, 5.000000e-01
  %153 = fadd float %152, %147
  %154 = getelementptr float, ptr %50, i64 %178
  store float %150, ptr %154, align 4
  %155 = getelementptr float, ptr %51, i64 %178
  store float %153, ptr %155, align 4
  %156 = icmp samesign ugt i64 %177, 1
  br i1 %156, label %176, label %124
157:
  %158 = phi i64 [ %105, %63 ], [ %42, %33 ]
  %159 = phi i64 [ %162, %63 ], [ %43, %33 ]
  %160 = phi i64 [ %161, %63 ], [ %54, %33 ]
  %161 = add nsw i64 %160, -1
  %162 = add i64 %159, 8
  %163 = getelementptr float, ptr %12, i64 %159
  %164 = load <8 x float>, ptr %163, align 4
  %165 = extractelement <8 x float> %164, i64 0
  %166 = shufflevector <8 x float> %164, <8 x float> poison, <8 x i32> zeroinitializer
  %167 = fsub <8 x float> %164, %166
  br i1 %28, label %58, label %63
168:
  %169 = phi i64 [ %171, %168 ], [ %115, %110 ]
  %170 = phi i64 [ %172, %168 ], [ %113, %110 ]
  %171 = add nsw i64 %169, -1
  %172 = add i64 %170, 1
  %173 = getelementptr float, ptr %50, i64 %170
  store float 0.000000e+00, ptr %173, align 4
  %174 = getelementptr float, ptr %51, i64 %170
  store float 0xFFF0000000000000, ptr %174, align 4
  %175 = icmp samesign ugt i64 %169, 1
  br i1 %175, label %168, label %117
176:
  %177 = phi i64 [ %179, %130 ], [ %122, %120 ]
  %178 = phi i64 [ %180, %130 ], [ %118, %120 ]
  %179 = add nsw i64 %177, -1
  %180 = add nsw i64 %178, 1
  %181 = shl nsw i64 %178, 1
  %182 = or disjoint i64 %181, 1
  %183 = getelementptr float, ptr %50, i64 %182
  %184 = load float, ptr %183, align 4
  %185 = getelementptr float, ptr %50, i64 %181
  %186 = load float, ptr %185, align 4
  %187 = fsub float %184, %186
  br i1 %28, label %125, label %130
188:
  ret i64 0
}
